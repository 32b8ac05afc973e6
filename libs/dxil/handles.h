#pragma once

#include "dxil/program.h"

#include <map>

namespace d3dspv::dxil {

/// Holds the resource handles that LLVM values stand for, since a handle does not fit in a Value.
class Handles {
public:
    Handles(const Program& program, const EntryPoint& entry_point)
        : module_(program.module), entry_point_(entry_point) {}

    Value value_of(TypeId type, const vsir::Handle& handle);
    vsir::Handle handle_of(const Value& value) const;

    /// Returns the declared range that starts at a register.
    vsir::ResourceId range_at(uint32_t register_class, uint32_t space, uint32_t first_register);

private:
    const vsir::Module& module_;
    const EntryPoint& entry_point_;
    std::vector<vsir::Handle> handles_;
    /// The ranges, keyed by class, space and first register. The first call of range_at() fills it.
    std::map<std::array<uint32_t, 3>, vsir::ResourceId> ranges_by_binding_;
};

} // namespace d3dspv::dxil
