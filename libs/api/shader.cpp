#include "api/shader.h"

#include "api/boundary.h"
#include "api/convert.h"
#include "api/debug_info.h"
#include "api/legacy.h"
#include "api/linkage.h"
#include "api/semantic_places.h"
#include "api/source.h"
#include "base/trace.h"
#include "container/declaration_order.h"
#include "dxil/reader.h"
#include "tpf/reader.h"
#include "vsir/text.h"
#include "vsir/validator.h"

namespace d3dspv::api {
namespace {

/// Returns the debug information of a source whose flags ask for it, and otherwise null.
vsir::SharedDebugInfo debug_info_of(const d3dspv_source_info& source, auto&&... arguments) {
    return (source.flags & D3DSPV_SOURCE_KEEP_DEBUG_INFO) ? read_debug_info(arguments...) : nullptr;
}

vsir::Module read_vsir(const d3dspv_source_info& source) {
    vsir::Module module = vsir::parse(as_text(bytes_of(source)));
    vsir::validate(module);
    vsir::validate_interlock(module);
    module.debug = debug_info_of(source, bytes_of(source));
    return module;
}

vsir::Module read_code(const Bytecode& bytecode, const vsir::SharedDebugInfo& debug) {
    return bytecode.is_dxil() ? dxil::read(bytecode.code(), debug)
                              : tpf::read(bytecode.container(), bytecode.code(), debug);
}

bool is_library(const Bytecode& bytecode) {
    return bytecode.is_dxil() && dxil::is_library(bytecode.code());
}

d3dspv_shader shader_of(vsir::Module module, const Bytecode* bytecode = nullptr) {
    Reflection reflection(module);
    if (bytecode) {
        const container::Container& stored = bytecode->container();
        reflection.signatures.emplace(container::in_declaration_order(container::read_signatures(stored), stored))
            .mark_unread_inputs(module);
    }
    return {std::move(reflection), std::move(module)};
}

d3dspv_shader read_shader(const d3dspv_source_info& source, std::string& warnings) {
    if (source.source_type == D3DSPV_SOURCE_TYPE_VSIR)
        return shader_of(read_vsir(source));
    if (is_legacy(source)) {
        const LegacyBytecode bytecode(source);
        d3dbc::Program program = bytecode.decode();
        vsir::SharedDebugInfo debug = debug_info_of(source, bytecode, program);
        return {(source.flags & D3DSPV_SOURCE_DECLARATIONS_ONLY) ? api::reflect_declarations(program)
                                                                 : reflect(bytecode, program, warnings),
                std::move(program),
                {},
                {},
                std::move(debug)};
    }
    const Bytecode bytecode(source);
    warnings += bytecode.warnings();
    const vsir::SharedDebugInfo debug = debug_info_of(source, bytecode, warnings);
    if (is_library(bytecode))
        return {Reflection(D3DSPV_STAGE_LIBRARY), Library(bytecode.code(), source.name, debug)};
    return shader_of(read_code(bytecode, debug), &bytecode);
}

/// Compiles one entry point of a library, and adds its name to any error.
std::unique_ptr<d3dspv_module> compile_entry(const d3dspv_shader& entry, const Chain& chain, std::string& warnings) {
    try {
        if (chain.info.entry_point && !entry.entry->has(chain.info.entry_point))
            misused("the options name another entry point, {}", printable(chain.info.entry_point));
        const EntryCode& code = std::get<EntryCode>(entry.code);
        vsir::Module module = *code.library->module_of(code.index);
        module.entry_name = entry.entry->unmangled;
        auto result = compile(std::move(module), nullptr, chain, warnings);
        result->properties->payload_size = entry.reflection.properties.payload_size;
        result->properties->attribute_size = entry.reflection.properties.attribute_size;
        return result;
    } catch (const Error& shared_by_threads) {
        throw Error(shared_by_threads.fault(),
                    formatted("{}: {}", printable(entry.entry->unmangled), shared_by_threads.what()));
    }
}

/// Only DXIL records the name of its entry point, so any name fits other bytecode.
void check_entry_name(const d3dspv_shader& shader, const char* name) {
    const auto* module = std::get_if<vsir::Module>(&shader.code);
    if (name && module && !module->entry_name.empty() && module->entry_name != name)
        misused("the shader has no entry point {}; it is not a library, and has only {}", printable(name),
                printable(module->entry_name));
}

} // namespace

const Reflection& reflection_of(const d3dspv_shader& shader) noexcept {
    const auto* code = std::get_if<EntryCode>(&shader.code);
    const Reflection* of_code = code ? code->library->reflection_of(code->index) : nullptr;
    return of_code ? *of_code : shader.reflection;
}

std::unique_ptr<d3dspv_shader> parse(const d3dspv_source_info& source, std::string& warnings) {
    auto shader = std::make_unique<d3dspv_shader>(read_shader(source, warnings));
    if (source.name)
        shader->name = source.name;
    return shader;
}

std::unique_ptr<d3dspv_module> compile(const d3dspv_shader& shader, const Chain& chain, std::string& warnings) {
    require_argument(!is_conversion(chain.info.output_type), "assembly and bytecode come only from d3dspv_translate()");
    if (const auto* library = std::get_if<Library>(&shader.code))
        return compile_entry(library->find(chain.info.entry_point), chain, warnings);
    if (shader.entry)
        return compile_entry(shader, chain, warnings);
    check_entry_name(shader, chain.info.entry_point);
    const auto* program = std::get_if<d3dbc::Program>(&shader.code);
    return compile(program ? read_variant(*program, chain, shader.legacy_debug, warnings)
                           : vsir::Module(std::get<vsir::Module>(shader.code)),
                   shader.reflection.signature_view(), chain, warnings);
}

std::unique_ptr<d3dspv_module> compile_last(d3dspv_shader& shader, const Chain& chain, std::string& warnings) {
    auto* module = std::get_if<vsir::Module>(&shader.code);
    if (!module || shader.entry || chain.info.entry_point || is_conversion(chain.info.output_type))
        return compile(shader, chain, warnings);
    return compile(std::move(*module), shader.reflection.signature_view(), chain, warnings);
}

/// In the usual case this skips reflection and does not copy the module, for speed.
std::unique_ptr<d3dspv_module> translate(d3dspv_source_info source, const Chain& chain, std::string& warnings) {
    if (is_conversion(chain.info.output_type))
        return convert(source, chain.info, warnings);
    if (chain.needs_debug_info())
        source.flags |= D3DSPV_SOURCE_KEEP_DEBUG_INFO;
    if (source.source_type == D3DSPV_SOURCE_TYPE_VSIR || chain.info.entry_point || needs_signatures(chain) ||
        needs_semantics(chain))
        return compile_last(*parse(source, warnings), chain, warnings);
    if (is_legacy(source)) {
        const LegacyBytecode bytecode(source);
        const d3dbc::Program program = bytecode.decode();
        return compile(read_variant(program, chain, debug_info_of(source, bytecode, program), warnings), nullptr, chain,
                       warnings);
    }
    const Bytecode bytecode(source);
    warnings += bytecode.warnings();
    chain.tracer().end_phase("checksum");
    const vsir::SharedDebugInfo debug = debug_info_of(source, bytecode, warnings);
    if (is_library(bytecode))
        return compile_entry(Library(bytecode.code(), source.name, debug).find(nullptr), chain, warnings);
    return compile(read_code(bytecode, debug), nullptr, chain, warnings);
}

} // namespace d3dspv::api
