#include "dxil/types.h"

#include "base/limits.h"
#include "dxil/llvm_codes.h"

#include <algorithm>

namespace d3dspv::dxil {
namespace {

using namespace vsir;

/// Sizes stop growing here, far past the limit on arrays, so that they cannot overflow.
constexpr uint64_t huge_size = uint64_t{1} << 31;

Type holder_of(const LlvmType& type, bool has_16_bit_types) {
    const bool is_native_16 = type.bits == 16 && has_16_bit_types;
    if (type.kind == TypeKind::float_)
        return is_native_16 ? f16 : type.bits == 64 ? f64 : f32;
    return type.bits == 1 ? boolean : is_native_16 ? u16 : type.bits <= 32 ? u32 : u64;
}

Type common_unit(Type first, Type second) {
    if (first.is_none() || first == second)
        return second;
    return (first.bits() < second.bits() ? first : second).as_integer();
}

uint32_t widen_half(uint32_t half) {
    const uint32_t sign = bit_field(half, 15, 1) << 31;
    const uint32_t exponent = bit_field(half, 10, 5);
    const uint32_t fraction = bit_field(half, 0, 10);
    if (exponent == 0 && fraction == 0)
        return sign;
    if (exponent == 0) {
        // A denormal half is a normal float, whose leading one is implied.
        const auto top = static_cast<uint32_t>(std::bit_width(fraction)) - 1;
        return sign | (top - 24 + 127) << 23 | bit_field(fraction << (23 - top), 0, 23);
    }
    return sign | (exponent == 31 ? 255 : exponent - 15 + 127) << 23 | fraction << 13;
}

} // namespace

uint64_t held_bits(const LlvmType& type, uint64_t bits) {
    return type.kind == TypeKind::float_ && type.bits < type.held_as.bits() ? widen_half(static_cast<uint32_t>(bits))
                                                                            : bits;
}

void TypeTable::read(bitcode::Stream& stream) {
    types_.reserve(64);
    members_.reserve(128);
    stream.for_each_record(
        [&](const bitcode::Record& record) {
            if (const TypeCode code{record.code}; code != TypeCode::count && code != TypeCode::struct_name) {
                limits::llvm_types.check(types_.size() + 1);
                types_.add(read_type(record));
            }
        },
        1U << number(TypeCode::struct_name));
    types_.add({TypeKind::integer, 1});
    types_.add({TypeKind::integer, 32});
}

/// Types refer only to earlier ones, since DXIL has no recursive structures.
LlvmType TypeTable::read_type(const bitcode::Record& record) {
    LlvmType type;
    switch (TypeCode{record.code}) {
    case TypeCode::void_: return {TypeKind::void_};
    case TypeCode::half: return {TypeKind::float_, 16};
    case TypeCode::float_: return {TypeKind::float_, 32};
    case TypeCode::double_: return {TypeKind::float_, 64};
    case TypeCode::integer:
        return record[0] - 1 < 64 ? LlvmType{TypeKind::integer, static_cast<uint8_t>(record[0])} : type;
    case TypeCode::pointer: return {.kind = TypeKind::pointer, .element = checked(record[0])};
    case TypeCode::array:
    case TypeCode::vector:
        type = {.kind = TypeKind::array, .element = checked(record[1]), .length = std::min(record[0], huge_size)};
        type.depth = static_cast<uint8_t>(types_[type.element].depth + 1);
        type.is_vector = TypeCode{record.code} == TypeCode::vector;
        if (type.is_vector)
            vectors_.try_emplace({types_[type.element].kind, types_[type.element].bits, type.length},
                                 static_cast<TypeId>(types_.size()));
        break;
    case TypeCode::anonymous_struct:
    case TypeCode::named_struct:
        type.kind = TypeKind::structure;
        add_members(type, record.operands.subspan(std::min<size_t>(1, record.size())));
        type.is_opaque = type.members.count == 1 && types_[member(type, 0)].kind == TypeKind::pointer;
        break;
    case TypeCode::function:
        type = {.kind = TypeKind::function, .element = checked(record[1])};
        add_members(type, record.operands.subspan(2));
        break;
    default: break;
    }
    limits::type_nesting.check(type.depth);
    return type;
}

void TypeTable::add_members(LlvmType& type, std::span<const uint64_t> ids) {
    type.members = {size32(members_), size32(ids)};
    for (const uint64_t id : ids) {
        members_.push_back({checked(id)});
        type.depth = std::max(type.depth, static_cast<uint8_t>(types_[checked(id)].depth + 1));
    }
}

TypeId TypeTable::member(const LlvmType& type, uint64_t index) const {
    if (index >= type.members.count)
        malformed("a type has no member {}", index);
    return members_[type.members.first + static_cast<uint32_t>(index)].type;
}

TypeId TypeTable::vector_of(TypeId element, uint64_t length) const {
    if (const auto found = vectors_.find({types_[element].kind, types_[element].bits, length}); found != vectors_.end())
        return found->second;
    malformed("the type of a vector of {} elements is not defined", length);
}

void TypeTable::choose_representations(bool has_16_bit_types) {
    for (LlvmType& type : types_) {
        if (type.kind == TypeKind::integer || type.kind == TypeKind::float_)
            type.held_as = holder_of(type, has_16_bit_types);
        lay_out(type);
    }
}

void TypeTable::lay_out(LlvmType& type) {
    const auto add_parts = [&](uint64_t count, TypeId part) {
        const uint64_t total = type.total_parts + count * (types_[part].total_parts + uint64_t{1});
        type.total_parts = static_cast<uint32_t>(std::min(total, huge_size));
    };
    if (type.kind == TypeKind::array) {
        add_parts(type.length, type.element);
        type.unit = types_[type.element].unit;
        type.size = std::min(type.length * types_[type.element].size, huge_size);
    } else if (type.is_opaque) {
        // A handle is stored as its index.
        type.total_parts = 1;
        type.unit = u32;
        type.size = u32.bytes();
    } else if (type.kind == TypeKind::structure) {
        for (Member& field : std::span(members_).subspan(type.members.first, type.members.count)) {
            add_parts(1, field.type);
            field.offset = type.size;
            type.size = std::min(type.size + types_[field.type].size, huge_size);
            if (!types_[field.type].unit.is_none())
                type.unit = common_unit(type.unit, types_[field.type].unit);
        }
    } else if (!type.held_as.is_none()) {
        // Arrays of bytes are only ever read as words, through a cast pointer.
        type.unit = type.held_as.is_bool() ? u32 : type.held_as;
        type.size = type.bits == 8 ? 1 : type.unit.bytes();
    }
}

} // namespace d3dspv::dxil
