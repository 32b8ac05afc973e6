#pragma once

#include "base/limits.h"
#include "bitcode/stream.h"
#include "vsir/module.h"

#include <map>
#include <tuple>

namespace d3dspv::dxil {

/// A type's number. It has only 16 bits so that a Value fits in two processor registers.
enum class TypeId : uint16_t {};

enum class TypeKind : uint8_t { other, void_, integer, float_, pointer, array, structure, function };

struct LlvmType {
    TypeKind kind = TypeKind::other;
    /// The width of an integer or a float. It may be less than the width of `held_as`.
    uint8_t bits = 0;
    /// The VSIR type that holds a scalar. It is unset for any other type.
    vsir::Type held_as;
    /// What a pointer points to, an array or vector holds, or a function returns.
    TypeId element{};
    uint64_t length = 0;
    /// A structure's fields, or a function's parameters.
    vsir::Slice members;

    /// The size in memory, in bytes and without padding. It is 0 for a type that cannot be stored.
    uint64_t size = 0;
    /// The number of elements and fields at every depth. An operation on the whole value is repeated for each.
    uint32_t total_parts = 0;
    /// The element type of the VSIR array that holds a variable of this type.
    vsir::Type unit;
    uint8_t depth = 0;
    /// Whether an array is really an LLVM vector.
    bool is_vector = false;
    /// Whether a structure only wraps a pointer, as a handle does.
    bool is_opaque = false;

    bool is_composite() const { return kind == TypeKind::array || (kind == TypeKind::structure && !is_opaque); }
    uint64_t part_count() const { return kind == TypeKind::array ? length : members.count; }
    void check_size_as_value() const {
        constexpr Limit limit{"the number of parts of one vector, array or structure", 1U << 14};
        limit.check(total_parts);
    }
    bool is_minimum_float() const { return bits == 16 && held_as == vsir::f32; }
    /// Returns whether an integer is held in a wider type, as i8 and minimum-precision i16 are. The extra bits are
    /// undefined.
    bool is_narrow() const { return kind == TypeKind::integer && bits < held_as.bits(); }
};

/// Converts the bits of a literal to the VSIR type that holds it.
uint64_t held_bits(const LlvmType& type, uint64_t bits);

class TypeTable {
public:
    void read(bitcode::Stream& stream);
    /// Chooses the VSIR type and memory layout of each type. Without native 16-bit types, half and i16 mean minimum
    /// precision, and get 32 bits.
    void choose_representations(bool has_16_bit_types);

    TypeId checked(uint64_t id) const {
        if (id >= types_.size()) [[unlikely]]
            malformed("type {} is not defined", id);
        return static_cast<TypeId>(id);
    }
    const LlvmType& operator[](TypeId id) const { return types_[id]; }
    TypeId member(const LlvmType& type, uint64_t index) const;
    /// Finds a vector type, for an instruction that does not name its result's type. LLVM lists every type that the
    /// code uses.
    TypeId vector_of(TypeId element, uint64_t length) const;
    /// Returns the type of an element or a field.
    TypeId part(const LlvmType& type, uint64_t index) const {
        return type.kind == TypeKind::array && index < type.length ? type.element : member(type, index);
    }
    /// Returns the offset of a field, in bytes.
    uint64_t member_offset(const LlvmType& type, uint64_t index) const {
        return members_[type.members.first + static_cast<uint32_t>(index)].offset;
    }

    /// read() appends an i1 and an i32 to the table, so these two always exist.
    TypeId bool_type() const { return checked(uint64_t{types_.size()} - 2); }
    TypeId int_type() const { return checked(uint64_t{types_.size()} - 1); }

private:
    struct Member {
        TypeId type;
        uint64_t offset = 0;
    };

    LlvmType read_type(const bitcode::Record& record);
    void add_members(LlvmType& type, std::span<const uint64_t> ids);
    void lay_out(LlvmType& type);

    IdVector<TypeId, LlvmType> types_;
    FlatVector<Member> members_;
    /// The vector types, keyed by the element's kind and width and by the length.
    std::map<std::tuple<TypeKind, uint8_t, uint64_t>, TypeId> vectors_;
};

} // namespace d3dspv::dxil
