#include "api/convert.h"

#include "api/boundary.h"
#include "api/source.h"
#include "container/checksum.h"
#include "d3dasm/disassembler.h"
#include "dxilasm/disassembler.h"

namespace d3dspv::api {
namespace {

std::string with_checksum(Bytes container) {
    const container::Checksum checksum = container::compute_checksum(container);
    std::string copy(as_text(container));
    std::memcpy(&copy[container::checksummed_offset - sizeof checksum], checksum.data(), sizeof checksum);
    return copy;
}

} // namespace

bool is_conversion(d3dspv_output_type output_type) {
    return output_type == D3DSPV_OUTPUT_D3D_ASM || output_type == D3DSPV_OUTPUT_DXBC_TPF;
}

std::unique_ptr<d3dspv_module> convert(const d3dspv_source_info& source, const Settings& settings) {
    require_argument(source.source_type != D3DSPV_SOURCE_TYPE_VSIR, "VSIR cannot be written as assembly or DXBC");
    const Bytecode bytecode(source);
    auto result = std::make_unique<d3dspv_module>();
    if (settings.output_type == D3DSPV_OUTPUT_D3D_ASM) {
        const auto disassemble = bytecode.is_dxil() ? dxilasm::disassemble : d3dasm::disassemble;
        result->text = disassemble(bytecode.container(), bytecode.code(), settings.colour);
    } else if (bytecode.is_dxil()) {
        unsupported("writing DXIL as shader model 4 or 5");
    } else {
        result->text = with_checksum(bytecode.container().bytes());
    }
    return result;
}

} // namespace d3dspv::api
