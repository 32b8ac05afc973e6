// The numbers of LLVM 3.7's blocks and records, as far as DXIL uses them.
#pragma once

#include <cstdint>

namespace d3dspv::dxil {

enum class BlockCode : uint32_t {
    module = 8,
    attribute_lists = 9,
    attribute_groups = 10,
    constants = 11,
    function = 12,
    symbols = 14,
    metadata = 15,
    metadata_attachments = 16,
    types = 17,
};

enum class ModuleCode : uint32_t { version = 1, global = 7, function = 8, old_alias = 9, alias = 14 };

enum class TypeCode : uint32_t {
    count = 1,
    void_ = 2,
    float_ = 3,
    double_ = 4,
    label = 5,
    opaque = 6,
    integer = 7,
    pointer = 8,
    half = 10,
    array = 11,
    vector = 12,
    metadata = 16,
    anonymous_struct = 18,
    struct_name = 19,
    named_struct = 20,
    function = 21,
};

enum class ConstantCode : uint32_t {
    set_type = 1,
    null = 2,
    undefined = 3,
    integer = 4,
    float_ = 6,
    aggregate = 7,
    string = 8,
    c_string = 9,
    binary = 10,
    cast = 11,
    gep = 12,
    select = 13,
    extract_element = 14,
    insert_element = 15,
    shuffle_vector = 16,
    compare = 17,
    typed_shuffle_vector = 19,
    inbounds_gep = 20,
    data = 22,
};

enum class MetadataCode : uint32_t {
    string = 1,
    value = 2,
    node = 3,
    name = 4,
    distinct_node = 5,
    kind = 6,
    named_node = 10,
    subprogram = 21,
};

enum class InstructionCode : uint32_t {
    declare_blocks = 1,
    binary = 2,
    cast = 3,
    extract_element = 6,
    insert_element = 7,
    shuffle_vector = 8,
    return_ = 10,
    branch = 11,
    switch_ = 12,
    unreachable = 15,
    phi = 16,
    alloca = 19,
    load = 20,
    extract_value = 26,
    insert_value = 27,
    compare = 28,
    select = 29,
    debug_location_again = 33,
    call = 34,
    debug_location = 35,
    atomic_rmw = 38,
    gep = 43,
    store = 44,
    compare_exchange = 46,
};

constexpr bool ends_block(InstructionCode code) {
    using enum InstructionCode;
    return code == return_ || code == branch || code == switch_ || code == unreachable;
}

/// These flags, in an alloca's alignment and in a call's calling convention, say that the record names the type itself
/// instead of a pointer to it.
inline constexpr uint64_t explicit_alloca_type_flag = 1U << 6;
inline constexpr uint64_t explicit_call_type_flag = 1U << 15;

/// Float division and remainder use the codes sdiv and srem.
enum class BinaryCode : uint64_t { add, sub, mul, udiv, sdiv, urem, srem, shl, lshr, ashr, and_, or_, xor_ };

enum class CastCode : uint64_t {
    trunc,
    zext,
    sext,
    fptoui,
    fptosi,
    uitofp,
    sitofp,
    fptrunc,
    fpext,
    bitcast = 11,
    address_space
};

/// Signed numbers are stored with the sign in the lowest bit.
constexpr uint64_t decode_signed(uint64_t stored) {
    return !(stored & 1) ? stored >> 1 : stored == 1 ? uint64_t{1} << 63 : 0 - (stored >> 1);
}

} // namespace d3dspv::dxil
