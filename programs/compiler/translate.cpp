#include "translate.h"

#include "chain.h"
#include "common/escape.h"
#include "console.h"
#include "files.h"
#include "refusal.h"

#include <fmt/core.h>

namespace d3dspv::compiler {
namespace {

d3dspv_stage stage_of(const Owned<d3dspv_shader>& shader) {
    return shader ? d3dspv_shader_get_properties(shader.get())->stage : d3dspv_stage{};
}

/// Reads the kind from the header of the DXIL part, so that other shaders do not have to be parsed.
bool is_library(const d3dspv_source_info& source) {
    constexpr size_t kind_offset = 2;
    constexpr char library_kind = 6;
    const auto code = find_part(try_container(source).get(), {"DXIL", "ILDB"});
    return code && code->size() > kind_offset && (*code)[kind_offset] == library_kind;
}

Owned<d3dspv_shader> parse_for_signatures(const d3dspv_source_info& source) {
    auto shader = make<d3dspv_shader>(source.name, d3dspv_shader_parse, &source);
    if (!d3dspv_shader_get_signatures(shader.get()))
        throw Refusal(fmt::format("{}: it has no signatures, because it is a library or VSIR\n", source.name));
    return shader;
}

} // namespace

Translator::Translator(const Options& options)
    : options_(options), previous_(parse_neighbour(options.previous)), following_(parse_neighbour(options.following)) {
    if (options.root_signature)
        layout_ = derive_layout(
            source_of(read_file(*options.root_signature), shown(*options.root_signature), D3DSPV_SOURCE_TYPE_BYTECODE),
            options.layout);
    if (options.bindings)
        binding_map_ = read_binding_map(*options.bindings);
    if (options.device_profile)
        device_ = read_device_profile(*options.device_profile);
}

d3dspv_source_info Translator::source_of(const std::string& bytes, const std::string& name,
                                         d3dspv_source_type type) const {
    return {.type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO,
            .data = bytes.data(),
            .size = bytes.size(),
            .name = name.c_str(),
            .source_type = type,
            .flags = options_.ignore_checksum ? uint32_t{D3DSPV_SOURCE_IGNORE_CHECKSUM} : 0};
}

Owned<d3dspv_shader> Translator::parse_neighbour(const std::optional<std::filesystem::path>& file) const {
    if (!file)
        return nullptr;
    return parse_for_signatures(source_of(read_file(*file), shown(*file), options_.source_type));
}

std::string Translator::make_pass_through(const d3dspv_source_info& source) const {
    const Owned<d3dspv_shader> shader = parse_for_signatures(source);
    const d3dspv_signature& outputs = d3dspv_shader_get_signatures(shader.get())->outputs;
    return bytes_of(*make<d3dspv_blob>(source.name, d3dspv_make_pass_through, &outputs, options_.pass_through));
}

std::string Translator::replay(const d3dspv_source_info& file) const {
    const auto stored = make<d3dspv_replay>(file.name, d3dspv_replay_parse, &file);
    if (const std::string_view version = d3dspv_replay_get_version(stored.get()); version != d3dspv_version())
        report(Severity::warning,
               fmt::format("{}: warning: release {} wrote it, and its output may differ from that of {}\n", file.name,
                           escaped(version), d3dspv_version()));
    Call call{*d3dspv_replay_get_source(stored.get()), *d3dspv_replay_get_compile_info(stored.get()), options_.layout,
              options_.validate, options_.formatting};
    call.source.name = file.name;
    call.info.flags |= offsets_flag(options_);
    call.info.workarounds |= options_.workarounds;
    if (options_.strips_debug_info)
        call.info.flags &= ~uint32_t{D3DSPV_COMPILE_DEBUG_INFO};
    d3dspv_instrument_info instrument = options_.instrument;
    if (instrument.checks != 0)
        instrument.next = std::exchange(call.info.next, &instrument);
    if (!options_.has_format && call.info.output_type != D3DSPV_OUTPUT_SPIRV) {
        call.validates = false;
    } else if (call.info.output_type != options_.format->output_type) {
        call.info.output_type = options_.format->output_type;
        call.info.stop_after = nullptr;
    }
    return options_.format->render(call);
}

void Translator::render(Call call, const Sink& sink) const {
    const auto render_call = [&] { return options_.format->render(call); };
    const bool takes_every_entry = options_.output_folder || options_.only_checks;
    if (!takes_every_entry || !options_.format->is_per_entry || !is_library(call.source))
        return sink.write(nullptr, render_call);
    d3dspv_source_info source = call.source;
    if (!options_.strips_debug_info || options_.instrument.checks != 0)
        source.flags |= D3DSPV_SOURCE_KEEP_DEBUG_INFO;
    const auto library = make<d3dspv_shader>(source.name, d3dspv_shader_parse, &source);
    call.parsed = library.get();
    if (call.info.entry_point)
        return sink.write(call.info.entry_point, render_call);
    for (uint32_t i = 0; const d3dspv_entry_point* entry = d3dspv_shader_get_entry_point(library.get(), i); ++i) {
        call.info.entry_point = entry->name;
        call.parsed = entry->shader;
        sink.write(entry->name, render_call);
    }
}

void Translator::translate(const std::filesystem::path& input, const Sink& sink) const {
    std::string bytes = read_file(input);
    const std::string name = shown(input);
    d3dspv_source_info source = source_of(bytes, name, options_.source_type);
    if (options_.is_replay)
        return sink.write(nullptr, [&] { return replay(source); });

    Chain chain(options_, device_);
    const auto embedded = options_.uses_embedded_root_signature ? derive_layout(source, options_.layout) : nullptr;
    if (const d3dspv_layout* layout = embedded ? embedded.get() : layout_.get())
        chain.add(*d3dspv_layout_get_properties(layout)->binding_info);
    if (binding_map_)
        chain.add(binding_map_->info());
    if (binding_map_ && !binding_map_->fields.empty())
        chain.add(binding_map_->field_info());
    if (previous_ || following_)
        chain.add(d3dspv_link_info{.type = D3DSPV_STRUCTURE_TYPE_LINK_INFO,
                                   .previous = d3dspv_shader_get_signatures(previous_.get()),
                                   .previous_stage = stage_of(previous_),
                                   .previous_stream = options_.previous_stream,
                                   .following = d3dspv_shader_get_signatures(following_.get()),
                                   .following_stage = stage_of(following_)});
    if (options_.pass_through != D3DSPV_PRIMITIVE_NONE) {
        bytes = make_pass_through(source);
        source = source_of(bytes, name, D3DSPV_SOURCE_TYPE_BYTECODE);
    }

    const Call call{source, chain.info(), options_.layout, options_.validate, options_.formatting};
    if (options_.saved_replay)
        sink.save_replay(bytes_of(*make<d3dspv_blob>(source.name, d3dspv_replay_write, &call.source, &call.info)));
    render(call, sink);
}

} // namespace d3dspv::compiler
