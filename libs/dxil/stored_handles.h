#pragma once

#include "dxil/intrinsics.h"

namespace d3dspv::dxil {

/// Handles in local variables, which DXIL forbids and DXC still makes. Memory holds only a handle's index, so each load
/// must find from the stores which range or heap that index belongs to.
class StoredHandles {
public:
    StoredHandles(Program& program, Memory& memory, Intrinsics& intrinsics)
        : builder_(program.builder), memory_(memory), intrinsics_(intrinsics) {}

    /// Whether handles of the pointer's type have been stored in its variable. A library's have their resources' types.
    bool holds(const Pointer& pointer) const {
        return !types_.empty() && types_.contains({pointer.array, pointer.pointee});
    }
    void store(const Pointer& pointer, const Value& value);
    Value load(const Pointer& pointer);

private:
    /// What some handles have in common.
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
        /// The latest store. It is what a load gives in the same block, unless a computed index may have replaced it.
        Value latest;
        vsir::BlockId block = vsir::BlockId::none;
        uint32_t indexed_stores = 0;
    };

    struct Variable {
        /// By their literal offsets.
        std::map<uint32_t, Element> elements;
        /// At computed indices, and anywhere.
        Traffic indexed;
        Traffic all;
        uint32_t indexed_stores = 0;
    };

    Origin join(Origin first, Origin second) const;
    Origin narrower(Origin first, Origin second) const;

    vsir::Builder& builder_;
    Memory& memory_;
    Intrinsics& intrinsics_;
    std::map<vsir::ArrayId, Variable> variables_;
    std::set<std::pair<vsir::ArrayId, TypeId>> types_;
};

} // namespace d3dspv::dxil
