// Checks every root signature of a corpus, be it a file of its own or part of a shader, through the public API.
#include "d3dspv_root_signature.h"
#include "shader-runner/files.h"
#include "shader-runner/translation.h"

#include <iostream>
#include <map>
#include <sstream>

namespace d3dspv::runner {
namespace {

using Signature = std::shared_ptr<d3dspv_root_signature>;

Signature parse(const Source& source) {
    const d3dspv_source_info info = source.info();
    return make(d3dspv_root_signature_parse, d3dspv_root_signature_free, &info);
}

Source write(const Signature& signature) {
    const auto blob = make(d3dspv_root_signature_write, d3dspv_blob_free, signature.get());
    size_t size = 0;
    const void* data = d3dspv_blob_get_data(blob.get(), &size);
    return {{static_cast<const char*>(data), size}};
}

/// Empty if there is none.
std::string stored_signature(const Source& source) {
    const d3dspv_source_info info = source.info();
    const auto container = make(d3dspv_container_parse, d3dspv_container_free, &info);
    uint32_t count = 0;
    const d3dspv_part* parts = d3dspv_container_get_parts(container.get(), &count);
    for (const d3dspv_part& part : std::span(parts, count)) {
        if (std::string_view(part.tag, sizeof part.tag) == "RTS0")
            return {static_cast<const char*>(part.data), part.size};
    }
    return "";
}

void check_round_trip(const Source& source, bool is_shader) {
    const Signature signature = parse(source);
    const Source written = write(signature);
    if (is_shader ? stored_signature(written) != stored_signature(source) : written.bytes != source.bytes)
        throw Failure("it is written back to other bytes");
    const auto convert = [](const Signature& from, d3dspv_root_signature_version version) {
        return make(d3dspv_root_signature_convert, d3dspv_root_signature_free, from.get(), version);
    };
    const Signature latest = parse(write(convert(signature, D3DSPV_ROOT_SIGNATURE_1_2)));
    if (write(convert(latest, d3dspv_root_signature_get_info(signature.get())->version)).bytes != written.bytes)
        throw Failure("it changes on the way to version 1.2 and back");
}

/// FXC writes such a signature, and Direct3D then refuses it.
bool is_over_limit(const Source& source) {
    d3dspv_layout* layout = nullptr;
    const d3dspv_result result = d3dspv_layout_create(parse(source).get(), nullptr, &layout, nullptr);
    d3dspv_layout_free(layout);
    return result == D3DSPV_ERROR_LIMIT;
}

/// A compiler has checked that the signature binds all that its shader uses.
void check_layout(const Source& source, bool is_shader) {
    const d3dspv_layout_info choices{D3DSPV_STRUCTURE_TYPE_LAYOUT_INFO, nullptr, D3DSPV_LAYOUT_ACCELERATION_STRUCTURES};
    const auto layout = make(d3dspv_layout_create, d3dspv_layout_free, parse(source).get(), &choices);
    if (!is_shader || translate_source(source, {}).result != D3DSPV_OK)
        return;
    const Translation bound =
        translate_source(source, {.next = d3dspv_layout_get_properties(layout.get())->binding_info});
    if (bound.result != D3DSPV_OK)
        throw Failure(bound.messages);
}

bool check_corpus(const std::filesystem::path& folder) {
    std::map<bool, size_t> passed;
    size_t failed = 0;
    std::istringstream manifest(read_file(folder / "manifest.tsv"));
    // The columns start with the path, the tier and the format.
    for (std::string path, tier, format, rest; manifest >> path >> tier >> format && std::getline(manifest, rest);) {
        const bool is_shader = format == "dxbc" || format == "dxil";
        if ((!is_shader && format != "rootsig") || tier == "odd")
            continue;
        try {
            const Source source{.bytes = read_file(folder / path),
                                .flags = is_shader ? uint32_t{D3DSPV_SOURCE_IGNORE_CHECKSUM} : 0};
            if (is_shader && stored_signature(source).empty())
                continue;
            check_round_trip(source, is_shader);
            if (is_shader && is_over_limit(source))
                std::cout << path << ": has no layout, as it is over Direct3D's 64 words\n";
            else
                check_layout(source, is_shader);
            ++passed[is_shader];
        } catch (const Failure& failure) {
            std::cout << path << ": " << failure.what() << "\n";
            ++failed;
        }
    }
    std::cout << passed[false] << " root signatures in files of their own, and " << passed[true] << " in shaders\n"
              << passed[false] + passed[true] << " passed, " << failed << " failed\n";
    return passed[false] != 0 && failed == 0;
}

} // namespace
} // namespace d3dspv::runner

int main(int argc, char** argv) {
    try {
        if (argc == 2)
            return d3dspv::runner::check_corpus(argv[1]) ? 0 : 1;
        std::cerr << "usage: root-signature-corpus-check CORPUS_FOLDER\n";
    } catch (const std::exception& error) {
        std::cerr << error.what() << "\n";
    }
    return 2;
}
