#pragma once

#include "dxil/scalars.h"

namespace d3dspv::dxil {

/// VSIR has no structures and no long vectors, so such a value is kept as its parts.
class Composites {
public:
    explicit Composites(Program& program)
        : types_(program.types), values_(program.values), builder_(program.builder), scalars_(program) {}

    /// Returns an element or a field of a constant, of an intrinsic's result, or of a value from make().
    Value part(const Value& whole, uint64_t index);

    /// Builds a composite by calling `part_at(index)` for each part of the type.
    template <typename PartAt>
    Value make(TypeId type, PartAt part_at) {
        types_[type].check_size_as_value();
        const uint64_t count = types_[type].part_count();
        limits::composite_parts.check(parts_.size() + count);
        const size_t first = parts_.size();
        parts_.resize(first + static_cast<size_t>(count));
        for (uint32_t i = 0; i < count; ++i) {
            const Value made = part_at(i);
            parts_[first + i] = made;
        }
        return {.kind = Value::Kind::composite, .type = type, .data = first};
    }

    /// Returns a copy of a composite in which the part at the end of a path of indices is replaced.
    Value with_part(const Value& whole, std::span<const uint64_t> path, const Value& replacement);

private:
    Value result_field(const Value& structure, uint32_t index);
    vsir::ValueId constant_field(vsir::ValueId row, vsir::Type type, uint32_t index);
    vsir::ValueId is_mapped(const Value& loaded);

    const TypeTable& types_;
    ValueTable& values_;
    vsir::Builder& builder_;
    Scalars scalars_;
    std::vector<Value> parts_;
};

} // namespace d3dspv::dxil
