#include "api/convert.h"

#include "api/boundary.h"
#include "api/debug_info.h"
#include "api/legacy.h"
#include "api/source.h"
#include "container/checksum.h"
#include "d3dasm/disassembler.h"
#include "d3dbcasm/disassembler.h"
#include "dxilasm/disassembler.h"

namespace d3dspv::api {
namespace {

std::string with_checksum(Bytes container) {
    std::string copy(as_text(container));
    container::sign({reinterpret_cast<uint8_t*>(copy.data()), copy.size()});
    return copy;
}

std::string convert(const Bytecode& bytecode, d3dspv_output_type output_type, d3dasm::Colour colour,
                    d3dasm::Offsets offsets, std::string& warnings) {
    if (output_type == D3DSPV_OUTPUT_D3D_ASM) {
        if (!bytecode.is_dxil())
            return d3dasm::disassemble(bytecode.container(), bytecode.code(), colour, offsets);
        return dxilasm::disassemble(bytecode.container(), bytecode.code(), colour, offsets,
                                    offsets == d3dasm::Offsets::on ? read_source_lines(bytecode, warnings)
                                                                   : SourceLines{});
    }
    if (output_type == D3DSPV_OUTPUT_D3DBC)
        unsupported("writing a shader of model 4 or later as bytecode of models 1 to 3");
    if (bytecode.is_dxil())
        unsupported("writing DXIL as shader model 4 or 5");
    return with_checksum(bytecode.container().bytes());
}

std::string convert(const LegacyBytecode& bytecode, d3dspv_output_type output_type, d3dasm::Colour colour,
                    d3dasm::Offsets offsets) {
    if (output_type == D3DSPV_OUTPUT_D3D_ASM)
        return d3dbcasm::disassemble(bytecode.bytes(), colour, offsets);
    if (output_type == D3DSPV_OUTPUT_DXBC_TPF)
        unsupported("writing a shader of models 1 to 3 as shader model 4 or 5");
    return std::string(as_text(bytecode.bytes().first(bytecode.decode().size)));
}

} // namespace

bool is_conversion(d3dspv_output_type output_type) {
    return output_type == D3DSPV_OUTPUT_D3D_ASM || output_type == D3DSPV_OUTPUT_DXBC_TPF ||
           output_type == D3DSPV_OUTPUT_D3DBC;
}

std::unique_ptr<d3dspv_module> convert(const d3dspv_source_info& source, const d3dspv_compile_info& info,
                                       std::string& warnings) {
    require_argument(source.source_type != D3DSPV_SOURCE_TYPE_VSIR, "VSIR cannot be written as assembly or bytecode");
    const auto colour = (info.flags & D3DSPV_COMPILE_COLOUR) ? d3dasm::Colour::on : d3dasm::Colour::off;
    const auto offsets = (info.flags & D3DSPV_COMPILE_LIST_OFFSETS) ? d3dasm::Offsets::on : d3dasm::Offsets::off;
    auto result = std::make_unique<d3dspv_module>();
    result->text = is_legacy(source) ? convert(LegacyBytecode(source), info.output_type, colour, offsets)
                                     : convert(Bytecode(source), info.output_type, colour, offsets, warnings);
    return result;
}

} // namespace d3dspv::api
