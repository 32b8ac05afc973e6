// Instructions that take vectors and structures apart, and put them together.
#include "dxil/function_reader.h"

namespace d3dspv::dxil {

using namespace vsir;

Value FunctionReader::read_extract_value(const Record& record) {
    size_t cursor = 0;
    const Value& whole = typed_value(record, cursor);
    Value part = composites_.part(whole, record[cursor++]);
    while (cursor < record.size())
        part = composites_.part(part, record[cursor++]);
    return part;
}

Value FunctionReader::read_insert_value(const Record& record) {
    size_t cursor = 0;
    const Value& whole = typed_value(record, cursor);
    const Value& part = typed_value(record, cursor);
    if (cursor >= record.size())
        malformed("an insertvalue has no index");
    return composites_.with_part(whole, record.operands.subspan(cursor), part);
}

Value FunctionReader::read_extract_element(const Record& record) {
    size_t cursor = 0;
    const Value& vector = typed_value(record, cursor);
    Value& index = typed_value(record, cursor);
    const uint64_t length = types_[vector.type].part_count();
    if (const std::optional<uint64_t> literal = values_.integer(index))
        return composites_.part(vector, *literal < length ? *literal : 0);
    const ValueId position = scalars_.converted(index, Scalar::u32);
    Value chosen = composites_.part(vector, 0);
    for (uint32_t i = 1; i < length; ++i) {
        const ValueId is_meant = builder_.compare(Op::ieq, position, builder_.uint(i));
        chosen = select(is_meant, composites_.part(vector, i), chosen);
    }
    return chosen;
}

Value FunctionReader::read_insert_element(const Record& record) {
    size_t cursor = 0;
    const Value& vector = typed_value(record, cursor);
    const Value& element = value_at(record[cursor++]);
    Value& index = typed_value(record, cursor);
    const std::optional<uint64_t> literal = values_.integer(index);
    if (!types_[vector.type].is_vector)
        malformed("an insertelement needs a vector");
    const ValueId position = scalars_.converted(index, Scalar::u32);
    return composites_.make(vector.type, [&](uint32_t i) {
        if (literal)
            return i == *literal ? element : composites_.part(vector, i);
        const ValueId is_meant = builder_.compare(Op::ieq, position, builder_.uint(i));
        return select(is_meant, element, composites_.part(vector, i));
    });
}

Value FunctionReader::read_shuffle(const Record& record) {
    size_t cursor = 0;
    const Value& first = typed_value(record, cursor);
    const Value& second = value_at(record[cursor++]);
    const Value& mask = typed_value(record, cursor);
    const LlvmType& source = types_[first.type];
    return composites_.make(types_.vector_of(source.element, types_[mask.type].length), [&](uint32_t i) {
        const std::optional<uint64_t> index = values_.integer(composites_.part(mask, i));
        if (!index)
            malformed("a shuffle's mask is not constant");
        return *index < source.length ? composites_.part(first, *index)
                                      : composites_.part(second, *index - source.length);
    });
}

/// Translates a bitcast that changes the number of elements, by splitting the source into units of the narrower element
/// type.
Value FunctionReader::recut_vector(Value& source, TypeId target) {
    const auto element_of = [&](TypeId type) { return types_[type].is_vector ? types_[type].element : type; };
    const auto length_of = [&](TypeId type) { return types_[type].is_vector ? types_[type].length : 1; };
    const LlvmType& from = types_[element_of(source.type)];
    const LlvmType& to = types_[element_of(target)];
    if (from.bits < 16 || to.bits < 16 || from.bits != from.held_as.bits() || to.bits != to.held_as.bits() ||
        from.bits * length_of(source.type) != to.bits * length_of(target))
        unsupported("a bitcast between these vectors");
    const Type unit = (from.bits < to.bits ? from : to).held_as.as_integer();
    std::vector<ValueId> units;
    for (uint32_t i = 0; i < length_of(source.type); ++i) {
        Value element = types_[source.type].is_vector ? composites_.part(source, i) : source;
        const ValueId cut =
            builder_.bitcast(unit.with_count(from.bits / unit.bits()), scalars_.get(element, from.held_as));
        for (uint32_t j = 0; j < from.bits / unit.bits(); ++j)
            units.push_back(builder_.extract(cut, j));
    }
    const size_t count = to.bits / unit.bits();
    const auto joined = [&](uint32_t i) {
        return scalar(element_of(target),
                      builder_.bitcast(to.held_as, builder_.construct(std::span(units).subspan(i * count, count))));
    };
    return types_[target].is_vector ? composites_.make(target, joined) : joined(0);
}

} // namespace d3dspv::dxil
