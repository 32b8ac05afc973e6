// The exported functions for replays and cache keys. A replay is a container of two parts: "RPLY" has the format's
// number and the options, and "RSRC" the source. A cache key is the checksum of a replay in which the hash
// of the library's source code takes the place of the shader's name.
#include "api/archive.h"
#include "api/blob.h"
#include "api/boundary.h"
#include "api/source.h"
#include "api/source_hash.h"
#include "api/stored_options.h"
#include "base/limits.h"
#include "container/checksum.h"

using namespace d3dspv;
using namespace d3dspv::api;

struct d3dspv_replay {
    std::vector<uint8_t> bytes;
    ArchiveStorage storage;
    const char* version = nullptr;
    d3dspv_source_info source{.type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO};
    d3dspv_compile_info info{};
};

namespace {

constexpr uint32_t replay_format = 2;

void transfer_call(auto& archive, uint32_t format, const char*& version, d3dspv_source_info& source, Chain& chain) {
    archive.text(version);
    archive.text(source.name);
    archive.words(source.source_type, source.flags);
    transfer(archive, chain, format);
}

std::vector<uint8_t> write_replay(d3dspv_source_info source, Chain chain) {
    ArchiveWriter archive;
    archive.words(replay_format);
    const char* version = d3dspv_version();
    transfer_call(archive, replay_format, version, source, chain);
    const std::array parts = {container::Part{"RPLY", archive.bytes()}, container::Part{"RSRC", bytes_of(source)}};
    return container::write_container(parts);
}

/// Puts a copy of the structure, if there is one, at the head of the replay's chain.
template <typename Structure>
void prepend(d3dspv_replay& replay, const Structure* structure, d3dspv_structure_type type) {
    if (!structure)
        return;
    auto link = std::make_shared<Structure>(*structure);
    link->type = type;
    link->next = std::exchange(replay.info.next, link.get());
    replay.storage.push_back(std::move(link));
}

void read_options(Bytes options, d3dspv_replay& replay) {
    ArchiveReader archive(options, replay.storage);
    uint32_t format = 0;
    archive.words(format);
    if (format > replay_format)
        throw Error(Fault::unsupported,
                    formatted("the replay is in format {}, from a later release; d3dspv {} reads formats up to {}",
                              format, d3dspv_version(), replay_format));
    Chain chain(nullptr);
    transfer_call(archive, format, replay.version, replay.source, chain);
    if (format == 0 || !replay.version)
        malformed("the replay has no version");
    replay.info = chain.info;
    prepend(replay, chain.bindings, D3DSPV_STRUCTURE_TYPE_BINDING_INFO);
    prepend(replay, chain.mapping_fields, D3DSPV_STRUCTURE_TYPE_MAPPING_FIELD_INFO);
    prepend(replay, chain.parameters, D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO);
    prepend(replay, chain.link, D3DSPV_STRUCTURE_TYPE_LINK_INFO);
    prepend(replay, chain.stream_output, D3DSPV_STRUCTURE_TYPE_STREAM_OUTPUT_INFO);
    prepend(replay, chain.driver, D3DSPV_STRUCTURE_TYPE_DRIVER_INFO);
    prepend(replay, chain.usages, D3DSPV_STRUCTURE_TYPE_USAGE_INFO);
    prepend(replay, chain.nvapi, D3DSPV_STRUCTURE_TYPE_NVAPI_INFO);
    prepend(replay, chain.instrument, D3DSPV_STRUCTURE_TYPE_INSTRUMENT_INFO);
    prepend(replay, chain.label, D3DSPV_STRUCTURE_TYPE_LABEL_INFO);
}

std::unique_ptr<d3dspv_replay> read_replay(d3dspv_source_info file) {
    if (!container::Container::has_magic(bytes_of(file)))
        malformed("byte 0: this is not a replay");
    auto replay = std::make_unique<d3dspv_replay>();
    replay->bytes.assign(bytes_of(file).begin(), bytes_of(file).end());
    file.data = replay->bytes.data();
    const container::Container container = open_container(file);
    const container::Part* options = container.find({"RPLY"});
    if (!options)
        malformed("this container is not a replay");
    read_options(options->data, *replay);
    const container::Part* source = container.find({"RSRC"});
    if (!source)
        malformed("the replay has no shader");
    replay->source.data = source->data.data();
    replay->source.size = source->data.size();
    try {
        checked_source(&replay->source);
        static_cast<void>(Chain(&replay->info));
    } catch (const Error& error) {
        malformed("the replay is damaged, or is from a later release: {}", error.what());
    }
    return replay;
}

} // namespace

d3dspv_result d3dspv_get_cache_key(const d3dspv_source_info* source, const d3dspv_compile_info* info,
                                   d3dspv_cache_key* key, char** messages) {
    return guarded_call(messages, name_of(source), [&](std::string&) {
        require_argument(key, "the pointer for the key is NULL");
        d3dspv_source_info keyed = checked_source(source);
        keyed.name = source_hash;
        const std::vector<uint8_t> replay = write_replay(keyed, Chain(info));
        std::memcpy(key->bytes, &replay[container::checksummed_offset - sizeof key->bytes], sizeof key->bytes);
    });
}

d3dspv_result d3dspv_replay_write(const d3dspv_source_info* source, const d3dspv_compile_info* info, d3dspv_blob** file,
                                  char** messages) {
    return make_object(file, messages, name_of(source), [&](std::string&) {
        const d3dspv_source_info& checked = checked_source(source);
        std::vector<uint8_t> replay = write_replay(checked, Chain(info));
        Limit{"the size of the replay in bytes", limits::input_size.most}.check(replay.size());
        return blob_of(std::move(replay));
    });
}

d3dspv_result d3dspv_replay_parse(const d3dspv_source_info* file, d3dspv_replay** replay, char** messages) {
    return make_object(replay, messages, name_of(file),
                       [&](std::string&) { return read_replay(checked_binary_source(file)); });
}

const d3dspv_source_info* d3dspv_replay_get_source(const d3dspv_replay* replay) {
    return replay ? &replay->source : nullptr;
}

const d3dspv_compile_info* d3dspv_replay_get_compile_info(const d3dspv_replay* replay) {
    return replay ? &replay->info : nullptr;
}

const char* d3dspv_replay_get_version(const d3dspv_replay* replay) {
    return replay ? replay->version : nullptr;
}

void d3dspv_replay_free(d3dspv_replay* replay) {
    delete replay;
}
