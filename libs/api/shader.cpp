#include "api/shader.h"

#include "api/boundary.h"
#include "api/convert.h"
#include "api/legacy.h"
#include "api/linkage.h"
#include "api/source.h"
#include "d3dbc/reader.h"
#include "dxil/reader.h"
#include "tpf/reader.h"
#include "vsir/text.h"
#include "vsir/validator.h"

namespace d3dspv::api {
namespace {

vsir::Module read_vsir(const d3dspv_source_info& source) {
    vsir::Module module = vsir::parse(as_text(bytes_of(source)));
    vsir::validate(module);
    return module;
}

vsir::Module read_code(const Bytecode& bytecode) {
    return bytecode.is_dxil() ? dxil::read(bytecode.code()) : tpf::read(bytecode.container(), bytecode.code());
}

d3dspv_shader shader_of(vsir::Module module, const container::Signatures& signatures) {
    Reflection reflection(module, signatures);
    reflection.signatures.mark_unread_inputs(module);
    return {std::move(reflection), std::move(module)};
}

d3dspv_shader read_shader(const d3dspv_source_info& source, std::string& warnings) {
    if (source.source_type == D3DSPV_SOURCE_TYPE_VSIR)
        return shader_of(read_vsir(source), {});
    if (is_legacy(source)) {
        const LegacyBytecode bytecode(source);
        d3dbc::Program program = bytecode.decode();
        return {reflect(bytecode, program, warnings), std::move(program)};
    }
    const Bytecode bytecode(source);
    vsir::Module module = read_code(bytecode);
    return shader_of(std::move(module), container::read_signatures(bytecode.container()));
}

} // namespace

std::unique_ptr<d3dspv_shader> parse(const d3dspv_source_info& source, std::string& warnings) {
    auto shader = std::make_unique<d3dspv_shader>(read_shader(source, warnings));
    if (source.name)
        shader->name = source.name;
    return shader;
}

std::unique_ptr<d3dspv_module> compile(const d3dspv_shader& shader, const Chain& chain, std::string& warnings) {
    require_argument(!is_conversion(chain.info.output_type), "assembly and bytecode come only from d3dspv_translate()");
    const auto* program = std::get_if<d3dbc::Program>(&shader.code);
    return compile(program ? read_variant(*program, chain, warnings)
                           : vsir::Module(std::get<vsir::Module>(shader.code)),
                   shader.reflection.signatures.view(), chain, warnings);
}

/// For speed, nothing is reflected that the chain does not need.
std::unique_ptr<d3dspv_module> translate(const d3dspv_source_info& source, const Chain& chain, std::string& warnings) {
    if (is_conversion(chain.info.output_type))
        return convert(source, chain.info);
    if (source.source_type == D3DSPV_SOURCE_TYPE_VSIR)
        return compile(read_vsir(source), {}, chain, warnings);
    if (is_legacy(source)) {
        const d3dbc::Program program = LegacyBytecode(source).decode();
        const Signatures signatures =
            chain.stream_output ? Signatures(d3dbc::reflect(program).signatures) : Signatures();
        return compile(read_variant(program, chain, warnings), signatures.view(), chain, warnings);
    }
    const Bytecode bytecode(source);
    const Signatures signatures =
        needs_signatures(chain) ? Signatures(container::read_signatures(bytecode.container())) : Signatures();
    return compile(read_code(bytecode), signatures.view(), chain, warnings);
}

} // namespace d3dspv::api
