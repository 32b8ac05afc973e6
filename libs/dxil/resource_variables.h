#pragma once

#include "dxil/handles.h"
#include "dxil/scalars.h"

namespace d3dspv::dxil {

/// Tracks the global variables from which a library's code loads its resources.
class ResourceVariables {
public:
    ResourceVariables(Program& program, Handles& handles)
        : types_(program.types), values_(program.values), builder_(program.builder), scalars_(program),
          handles_(handles) {}

    /// Marks the globals that the metadata names as resources. Call it before translating a library's code.
    void mark(const EntryPoint& entry_point);
    /// Returns whether a value points to a resource. A constant expression that does is replaced by its result.
    bool is_variable(Value& value) { return is_library_ && resolve(value, 0); }
    /// Applies the indices of a getelementptr.
    Value index(const Value& variable, std::span<Value> indices);
    Value load(const Value& variable);

private:
    bool resolve(Value& value, uint32_t depth);

    const TypeTable& types_;
    ValueTable& values_;
    vsir::Builder& builder_;
    Scalars scalars_;
    Handles& handles_;
    bool is_library_ = false;
};

} // namespace d3dspv::dxil
