#include "d3dbc/constants.h"

#include <algorithm>

namespace d3dspv::d3dbc {
namespace {

using namespace vsir;

/// Clamps a float, given as its bits, to the range -1 to 1. A NaN stays as it is.
uint32_t clamped_to_one(uint32_t bits) {
    constexpr uint32_t one = 0x3f800000, infinity = 0x7f800000;
    const uint32_t magnitude = bit_field(bits, 0, 31);
    return magnitude > one && magnitude <= infinity ? bits - magnitude + one : bits;
}

constexpr uint32_t hardware_float_count = 256;
constexpr uint32_t bools_in_parameter = 32;
/// For a run of up to this many definitions, comparing the index with each costs less than a load from a table.
constexpr uint32_t longest_compared_run = 4;

} // namespace

void Constants::define(const Instruction& definition) {
    const Operand& target = definition.destination;
    constexpr std::array types = {RegisterType::float_constant, RegisterType::integer_constant,
                                  RegisterType::bool_constant};
    const Bank bank = definition.opcode == Opcode::def    ? Bank::floats
                      : definition.opcode == Opcode::defi ? Bank::integers
                                                          : Bank::bools;
    if (target.type != types[number(bank)] || target.is_relative)
        malformed("the instruction cannot define {}", target.name());

    const auto component = [&](size_t i) {
        uint32_t bits = definition.literals[i];
        if (context_.is_in(profiles::ps_1 | profiles::ps_1_4))
            bits = clamped_to_one(bits);
        return builder_.constant(bank == Bank::floats ? f32 : u32, bits);
    };
    std::vector<ValueId>& values = definitions_[number(bank)];
    values.resize(std::max(values.size(), size_t{target.number} + 1));
    values[target.number] =
        bank == Bank::bools
            ? builder_.constant(vsir::boolean, definition.literals[0] != 0)
            : constant_vector(context_.module, std::array{component(0), component(1), component(2), component(3)});
}

std::vector<Definition> Constants::definitions() const {
    std::vector<Definition> list;
    for (uint32_t index = 0; index < definitions_[number(Bank::floats)].size(); ++index) {
        const ValueId value = defined(Bank::floats, index);
        if (value == ValueId::none)
            continue;
        Definition& definition = list.emplace_back(Definition{index});
        for (uint32_t i = 0; i < 4; ++i)
            definition.bits[i] = static_cast<uint32_t>(component_bits(context_.module, value, i));
    }
    return list;
}

ValueId Constants::defined(Bank bank, uint32_t index) const {
    const std::vector<ValueId>& values = definitions_[number(bank)];
    return index < values.size() ? values[index] : ValueId::none;
}

/// Loads a row of a bank's buffer, and grows the buffer's declaration to at least `row_count` rows.
ValueId Constants::load(Bank bank, ValueId row, uint32_t row_count) {
    std::optional<ResourceId>& buffer = buffers_[number(bank)];
    if (!buffer)
        buffer = context_.module.add_resource({.register_class = RegisterClass::cbv,
                                               .kind = ResourceKind::constant_buffer,
                                               .first_register = number(bank),
                                               .size = Resource::row_size});
    uint32_t& size = context_.module.resources[*buffer].size;
    size = std::max(size, row_count * Resource::row_size);
    return builder_.reuse_or_emit(Op::load_constant, bank == Bank::floats ? f32x4 : u32x4, {ValueId::none, row},
                                  number(*buffer));
}

ValueId Constants::floats(uint32_t index) {
    if (const ValueId value = defined(Bank::floats, index); value != ValueId::none)
        return value;
    const ValueId loaded = load(Bank::floats, builder_.uint(index), index + 1);
    return context_.is_in(profiles::ps_1 | profiles::ps_1_4) ? context_.math.clamp(loaded, -1, 1) : loaded;
}

uint32_t Constants::indexable_count() const {
    if (const Parameter* given = find_parameter(context_.state.parameters, D3DSPV_PARAMETER_FLOAT_CONSTANT_COUNT))
        return given->value[0];
    return context_.version.minor == Version::software ? Resource::max_constant_rows : hardware_float_count;
}

/// Reads c# at a relative address. A negative index wraps to a large one. Past the end of the buffer, robust buffer
/// access returns the zeros that Direct3D requires. Without it, the index is checked here.
ValueId Constants::indexed_floats(ValueId index) {
    const uint32_t count = indexable_count();
    const bool is_checked = context_.state.checks_constant_indices || count > Resource::max_constant_rows;
    const uint32_t last_row = (is_checked ? count : Resource::max_constant_rows) - 1;
    const ValueId row = builder_.reuse_or_emit(Op::umin, u32, {index, builder_.uint(last_row)});
    ValueId value = load(Bank::floats, row, count);
    if (is_checked)
        value = context_.math.select(builder_.compare(Op::ieq, row, index), value, builder_.constant(f32x4, 0));
    if (context_.state.has_definitions_in_buffer)
        return value;
    if (runs_.empty())
        find_runs();
    for (const Run& run : runs_)
        value = with_definitions(run, index, value);
    return value;
}

void Constants::find_runs() {
    const std::vector<ValueId>& values = definitions_[number(Bank::floats)];
    const auto is_defined = [](ValueId value) { return value != ValueId::none; };
    for (auto end = values.begin(); end != values.end();) {
        const auto start = std::find_if(end, values.end(), is_defined);
        end = std::find_if_not(start, values.end(), is_defined);
        Run& run = runs_.emplace_back(
            Run{static_cast<uint32_t>(start - values.begin()), static_cast<uint32_t>(end - start), std::nullopt});
        if (run.count > longest_compared_run) {
            run.table = context_.module.add_array(Storage::constant, f32x4, run.count);
            context_.module.arrays[*run.table].initial.assign(start, end);
        }
    }
}

ValueId Constants::with_definitions(const Run& run, ValueId index, ValueId otherwise) {
    if (run.table) {
        const ValueId offset = builder_.add(index, 0 - run.first);
        const ValueId element = builder_.binary(Op::umin, offset, builder_.uint(run.count - 1));
        const ValueId value = builder_.emit(Op::load_array, f32x4, {element}, number(*run.table), Flags::in_range);
        return context_.math.select(builder_.compare(Op::ieq, element, offset), value, otherwise);
    }
    for (uint32_t candidate = run.first; candidate < run.first + run.count; ++candidate)
        otherwise = context_.math.select(context_.parameters.equals(index, candidate), defined(Bank::floats, candidate),
                                         otherwise);
    return otherwise;
}

ValueId Constants::integers(uint32_t index) {
    const ValueId value = defined(Bank::integers, index);
    return value != ValueId::none ? value : load(Bank::integers, builder_.uint(index), index + 1);
}

ValueId Constants::boolean(uint32_t index) {
    if (const ValueId value = defined(Bank::bools, index); value != ValueId::none)
        return value;
    if (index < bools_in_parameter && context_.parameters.is_given(D3DSPV_PARAMETER_BOOL_CONSTANTS))
        return context_.parameters.has_bit(D3DSPV_PARAMETER_BOOL_CONSTANTS, index);
    const ValueId word = builder_.extract(load(Bank::bools, builder_.uint(index), index + 1), 0);
    return builder_.compare(Op::ine, word, builder_.uint(0));
}

} // namespace d3dspv::d3dbc
