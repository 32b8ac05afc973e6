#pragma once

#include "dxil/handles.h"
#include "dxil/memory.h"

namespace d3dspv::dxil {

/// Tracks handles in local variables, which DXIL forbids but DXC still emits. Memory holds only a handle's index, so
/// each load must work out from the stores which range or heap that index belongs to.
class StoredHandles {
public:
    StoredHandles(Program& program, Memory& memory, Handles& handles)
        : builder_(program.builder), memory_(memory), handles_(handles) {}

    /// Returns whether handles of the pointer's type have been stored in its variable. The type alone does not show
    /// this, because a library's handles have the types of their resources.
    bool holds(const Pointer& pointer) const {
        return !types_.empty() && types_.contains({pointer.array, pointer.pointee});
    }
    void store(const Pointer& pointer, const Value& value);
    Value load(const Pointer& pointer);

private:
    /// The range or heap that a set of handles comes from.
    struct Origin {
        enum class Kind : uint8_t { nothing, resource, heap, mixed };

        Kind kind = Kind::nothing;
        vsir::ResourceId resource{};

        bool operator==(const Origin&) const = default;
    };

    /// The origins of what has been stored in some place, and of what has been loaded from it.
    struct Traffic {
        Origin stored;
        Origin loaded;
    };

    struct Element {
        Traffic traffic;
        /// The last stored handle. A load in the same block returns it, unless a store at a dynamic index may have
        /// replaced it.
        Value latest;
        vsir::BlockId block = vsir::BlockId::none;
        uint32_t indexed_stores = 0;
    };

    struct Variable {
        /// The elements that are accessed at constant offsets, keyed by the offset.
        std::map<uint32_t, Element> elements;
        /// The accesses at dynamic indices, and all accesses together.
        Traffic indexed;
        Traffic all;
        uint32_t indexed_stores = 0;
    };

    Origin join(Origin first, Origin second) const;
    Origin narrower(Origin first, Origin second) const;

    vsir::Builder& builder_;
    Memory& memory_;
    Handles& handles_;
    std::map<vsir::ArrayId, Variable> variables_;
    std::set<std::pair<vsir::ArrayId, TypeId>> types_;
};

} // namespace d3dspv::dxil
