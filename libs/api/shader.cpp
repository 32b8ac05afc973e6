#include "api/shader.h"

#include "api/boundary.h"
#include "api/convert.h"
#include "api/linkage.h"
#include "api/source.h"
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

} // namespace

std::unique_ptr<d3dspv_shader> parse(const d3dspv_source_info& source, std::string& /*warnings*/) {
    auto shader = std::make_unique<d3dspv_shader>();
    if (source.name)
        shader->name = source.name;
    if (source.source_type == D3DSPV_SOURCE_TYPE_VSIR) {
        shader->module = read_vsir(source);
        shader->reflection.emplace(shader->module, container::Signatures{});
    } else {
        const Bytecode bytecode(source);
        shader->module = read_code(bytecode);
        shader->reflection.emplace(shader->module, container::read_signatures(bytecode.container()));
    }
    return shader;
}

std::unique_ptr<d3dspv_module> compile(const d3dspv_shader& shader, const Chain& chain, std::string& warnings) {
    require_argument(!is_conversion(chain.info.output_type), "assembly and bytecode come only from d3dspv_translate()");
    return compile(shader.module, shader.reflection->signatures.view(), chain, warnings);
}

std::unique_ptr<d3dspv_module> translate(const d3dspv_source_info& source, const Chain& chain, std::string& warnings) {
    if (is_conversion(chain.info.output_type))
        return convert(source, chain.info);
    if (source.source_type == D3DSPV_SOURCE_TYPE_VSIR)
        return compile(read_vsir(source), {}, chain, warnings);
    // Reflection is skipped, for speed.
    const Bytecode bytecode(source);
    const Signatures signatures =
        needs_signatures(chain) ? Signatures(container::read_signatures(bytecode.container())) : Signatures();
    return compile(read_code(bytecode), signatures.view(), chain, warnings);
}

} // namespace d3dspv::api
