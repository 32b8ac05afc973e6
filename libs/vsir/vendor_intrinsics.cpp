#include "vsir/vendor_intrinsics.h"

#include "base/error.h"
#include "vsir/constants.h"

namespace d3dspv::vsir {
namespace {

constexpr uint32_t nvapi_stride = 256;
constexpr uint32_t nvapi_padding_offset = 176;
constexpr uint32_t ags_register = 7;
constexpr uint64_t ags_magic = 5;

/// An intrinsic appends a structure whose first word is a constant opcode, and never fills the rest as an ordinary
/// append would.
bool is_nvapi_buffer(const Module& module, ResourceId id) {
    bool has_opcode = false;
    for (const ValueId value : module.notable) {
        if (module.values[value].op != Op::store_buffer || module.values[value].subject() != number(id))
            continue;
        const std::optional<uint64_t> offset = known_bits(module, module.operand(value, 2));
        if (offset.value_or(nvapi_padding_offset) >= nvapi_padding_offset)
            return false;
        has_opcode = has_opcode || (offset == 0U && known_bits(module, module.operand(value, 3)) &&
                                    module.values[module.operand(value, 1)].op == Op::increment_counter);
    }
    return has_opcode;
}

/// An intrinsic is a compare-exchange far outside any buffer, at an offset that holds the opcode.
bool is_ags_buffer(const Module& module, ResourceId id) {
    for (const ValueId value : module.notable) {
        const Instruction& atomic = module.values[value];
        if (atomic.op == Op::atomic_buffer && atomic.immediate == pack_immediate(id, Atomic::compare_exchange) &&
            known_bits(module, module.operand(value, 2)).value_or(0) >> 28 == ags_magic)
            return true;
    }
    return false;
}

} // namespace

void refuse_vendor_intrinsics(const Module& module) {
    // A shader has one such buffer at most, so a few candidates are enough, and keep this linear.
    uint32_t candidates_left = 8;
    for (const ResourceId id : module.resources.ids()) {
        const Resource& buffer = module.resources[id];
        const bool may_be_nvapi = buffer.is_structured() && buffer.size == nvapi_stride;
        const bool may_be_ags = buffer.kind == ResourceKind::raw_buffer && buffer.first_register == ags_register;
        if (!buffer.is_uav() || (!may_be_nvapi && !may_be_ags) || candidates_left == 0)
            continue;
        --candidates_left;
        if (may_be_nvapi && is_nvapi_buffer(module, id))
            unsupported("NVIDIA's NVAPI intrinsics extension");
        if (may_be_ags && is_ags_buffer(module, id))
            unsupported("AMD's AGS intrinsics extension");
    }
}

} // namespace d3dspv::vsir
