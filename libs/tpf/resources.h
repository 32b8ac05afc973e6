// Declares resources and groupshared memory, and finds the one that an operand names.
#pragma once

#include "tpf/context.h"
#include "tpf/declared.h"

namespace d3dspv::tpf {

struct SharedMemory {
    vsir::ArrayId array{};
    /// The size of one structure in bytes, or zero for raw memory.
    uint32_t stride = 0;
};

struct Resources {
    /// The declared resources, indexed by vsir::RegisterClass.
    std::array<Declared<vsir::ResourceId>, 4> ranges;
    Declared<SharedMemory> shared_memory;
};

/// Returns the handle that a t#, u#, cb# or s# operand names.
vsir::Handle resource_handle(Context& context, const Operand& name);
/// Like resource_handle(), but refuses an operand that is not a UAV.
vsir::Handle uav_handle(Context& context, const Operand& name);
/// Returns the resource of a handle, and refuses one that has no texels.
const vsir::Resource& texture(const Context& context, const vsir::Handle& handle);
/// Loads one of an interface slot's two rows from the constant buffer that describes the class instances.
vsir::ValueId interface_row(Context& context, vsir::ValueId slot, uint32_t row);

} // namespace d3dspv::tpf
