// The arithmetic of a random shader. It does not allow refactoring, so every float has exactly one right value.
#include "behaviour/definitions.h"
#include "behaviour/random/writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace d3dspv::test::random_program {
namespace {

int32_t as_signed(uint32_t word) {
    return static_cast<int32_t>(word);
}

float as_float(uint32_t word) {
    const auto value = std::bit_cast<float>(word);
    return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0F, value) : value;
}

uint32_t all_bits_if(bool holds) {
    return holds ? ~0U : 0;
}

float fraction_of(float value) {
    const float fraction = value - std::floor(value);
    return fraction == 1 ? std::nextafter(1.0F, 0.0F) : fraction;
}

/// Each takes one component of each operand. A name says where the destination goes if it does not come first.
const std::map<std::string, uint32_t (*)(Vector)> definitions = {
    {"mov", [](Vector v) { return v[0]; }},
    {"not", [](Vector v) { return ~v[0]; }},
    {"ineg", [](Vector v) { return 0U - v[0]; }},
    {"countbits", [](Vector v) -> uint32_t { return std::popcount(v[0]); }},
    {"firstbit_lo", [](Vector v) -> uint32_t { return v[0] ? std::countr_zero(v[0]) : -1; }},
    {"firstbit_hi", [](Vector v) -> uint32_t { return v[0] ? std::countl_zero(v[0]) : -1; }},
    {"iadd", [](Vector v) { return v[0] + v[1]; }},
    {"imul null, {}", [](Vector v) { return v[0] * v[1]; }},
    {"udiv {}, null", [](Vector v) { return v[1] ? v[0] / v[1] : ~0U; }},
    {"udiv null, {}", [](Vector v) { return v[1] ? v[0] % v[1] : ~0U; }},
    {"and", [](Vector v) { return v[0] & v[1]; }},
    {"or", [](Vector v) { return v[0] | v[1]; }},
    {"xor", [](Vector v) { return v[0] ^ v[1]; }},
    {"ishl", [](Vector v) { return v[0] << v[1] % 32; }},
    {"ushr", [](Vector v) { return v[0] >> v[1] % 32; }},
    {"ishr", [](Vector v) -> uint32_t { return as_signed(v[0]) >> v[1] % 32; }},
    {"umin", [](Vector v) { return std::min(v[0], v[1]); }},
    {"umax", [](Vector v) { return std::max(v[0], v[1]); }},
    {"imin", [](Vector v) -> uint32_t { return std::min(as_signed(v[0]), as_signed(v[1])); }},
    {"imax", [](Vector v) -> uint32_t { return std::max(as_signed(v[0]), as_signed(v[1])); }},
    {"ieq", [](Vector v) { return all_bits_if(v[0] == v[1]); }},
    {"ine", [](Vector v) { return all_bits_if(v[0] != v[1]); }},
    {"ult", [](Vector v) { return all_bits_if(v[0] < v[1]); }},
    {"uge", [](Vector v) { return all_bits_if(v[0] >= v[1]); }},
    {"ilt", [](Vector v) { return all_bits_if(as_signed(v[0]) < as_signed(v[1])); }},
    {"ige", [](Vector v) { return all_bits_if(as_signed(v[0]) >= as_signed(v[1])); }},
    {"imad", [](Vector v) { return v[0] * v[1] + v[2]; }},
    {"movc", [](Vector v) { return v[0] ? v[1] : v[2]; }},
    {"ubfe", [](Vector v) { return extract(v[0], v[1], v[2]); }},
    {"ibfe", [](Vector v) -> uint32_t { return extract(v[0], v[1], as_signed(v[2])); }},
    {"bfi", [](Vector v) { return insert(v[0], v[1], v[2], v[3]); }},
    {"utof", [](Vector v) { return bits(static_cast<float>(v[0])); }},
    {"itof", [](Vector v) { return bits(static_cast<float>(as_signed(v[0]))); }},
    {"f16tof32", [](Vector v) { return bits(from_half(v[0] & 0xffff)); }},
    {"ftou", [](Vector v) { return saturated<uint32_t>(as_float(v[0])); }},
    {"ftoi", [](Vector v) -> uint32_t { return saturated<int32_t>(as_float(v[0])); }},
    {"f32tof16", [](Vector v) { return to_half(as_float(v[0])); }},
    {"frc", [](Vector v) { return bits(fraction_of(as_float(v[0]))); }},
    {"round_ni", [](Vector v) { return bits(std::floor(as_float(v[0]))); }},
    {"round_pi", [](Vector v) { return bits(std::ceil(as_float(v[0]))); }},
    {"mov_sat", [](Vector v) { return bits(std::fmin(std::fmax(as_float(v[0]), 0.0F), 1.0F)); }},
    {"add", [](Vector v) { return bits(as_float(v[0]) + as_float(v[1])); }},
    {"mul", [](Vector v) { return bits(as_float(v[0]) * as_float(v[1])); }},
    {"min", [](Vector v) { return bits(std::fmin(as_float(v[0]), as_float(v[1]))); }},
    {"max", [](Vector v) { return bits(std::fmax(as_float(v[0]), as_float(v[1]))); }},
    {"lt", [](Vector v) { return all_bits_if(as_float(v[0]) < as_float(v[1])); }},
    {"ge", [](Vector v) { return all_bits_if(as_float(v[0]) >= as_float(v[1])); }},
};

Operand swizzled(uint32_t index, Vector order) {
    std::string text = fmt::format("r{}.", index);
    for (const uint32_t each : order)
        text += "xyzw"[each];
    return {text, [=](const Thread& thread) {
                const Vector& whole = thread.registers[index];
                return Vector{whole[order[0]], whole[order[1]], whole[order[2]], whole[order[3]]};
            }};
}

/// Applies a modifier of floats, which keeps some bits and then flips some.
Operand modified(const char* form, const Operand& operand, uint32_t kept, uint32_t flipped) {
    return {fmt::format(fmt::runtime(form), operand.text), [=](const Thread& thread) {
                Vector value = operand.read(thread);
                for (uint32_t& each : value)
                    each = (each & kept) ^ flipped;
                return value;
            }};
}

} // namespace

Statement compute(const std::string& name, Destination to, const std::vector<Operand>& operands) {
    std::string instruction = name.find('{') == std::string::npos ? name + " {}" : name;
    for (const Operand& operand : operands)
        instruction += ", " + operand.text;
    return assign(instruction, to, [operands, definition = definitions.at(name)](const Thread& thread) {
        Vector result{};
        for (uint32_t i = 0; i < 4; ++i) {
            Vector column{};
            for (size_t j = 0; j < operands.size(); ++j)
                column[j] = operands[j].read(thread)[i];
            result[i] = definition(column);
        }
        return result;
    });
}

Operand Writer::integer_operand() {
    switch (below(6)) {
    case 0: return variable();
    case 1: {
        const uint32_t index = below(Register::integers);
        return swizzled(index, {below(4), below(4), below(4), below(4)});
    }
    default: return literal(number());
    }
}

Operand Writer::float_operand() {
    Operand plain = one_in(3) ? swizzled(Register::floats, {below(4), below(4), below(4), below(4)})
                              : component(Register::floats, 0);
    switch (below(6)) {
    case 0: return modified("-{}", plain, ~0U, 1U << 31);
    case 1: return modified("|{}|", plain, ~0U >> 1, 0);
    default: return plain;
    }
}

Statement Writer::integer_arithmetic() {
    std::vector<Operand> operands = {variable(), integer_operand(), integer_operand(), integer_operand()};
    const auto [name, count] = any_of<std::pair<const char*, uint32_t>>(
        {{any_of({"mov", "not", "ineg", "countbits", "firstbit_lo", "firstbit_hi"}), 1},
         {any_of({"iadd", "iadd", "imul null, {}", "udiv {}, null", "udiv null, {}"}), 2},
         {any_of({"iadd", "and", "and", "or", "xor", "ishl", "ushr", "ishr"}), 2},
         {any_of({"umin", "umin", "umax", "imin", "imax", "ieq", "ine", "ult", "ige"}), 2},
         {any_of({"imad", "movc", "ubfe", "ibfe"}), 3},
         {"bfi", 4}});
    operands.resize(count);
    if (count > 2 || one_in(4))
        std::swap(operands[0], operands[below(count)]);
    return compute(name, destination(), operands);
}

/// The bits of a float never become an integer, because a NaN may have any bits and a minimum either zero.
Statement Writer::float_arithmetic() {
    const Destination real_result{Register::floats, one_in(4) ? 1 + below(15) : 1};
    std::vector<Statement> steps;
    if (!one_in(3))
        steps.push_back(compute(any_of({"utof", "itof"}), real_result, {latest_}));
    else if (one_in(2))
        steps.push_back(compute("f16tof32", real_result, {latest_}));
    for (uint32_t count = below(4); count > 0; --count) {
        std::vector<Operand> operands = {float_operand(), one_in(3) ? float_operand() : literal(real())};
        operands.resize(1 + below(2));
        const char* name = operands.size() == 1 ? any_of({"frc", "round_ni", "round_pi", "mov_sat"})
                                                : any_of({"add", "mul", "min", "max"});
        steps.push_back(compute(name, real_result, operands));
    }
    const Operand last = float_operand();
    const Destination to = destination();
    if (one_in(5)) {
        const Operand other = literal(real());
        steps.push_back(compute(any_of({"lt", "ge"}), to, {last, other}));
    } else if (one_in(4)) {
        // The maximum replaces a NaN, and the mask drops the sign of a zero.
        const Operand scratch = component(Register::scratch, 0);
        steps.push_back(compute("max", {Register::scratch}, {last, literal(bits(-70000))}));
        steps.push_back(compute("f32tof16", {Register::scratch}, {scratch}));
        steps.push_back(compute("and", to, {scratch, literal(0x7fff)}));
    } else {
        steps.push_back(compute(any_of({"ftou", "ftoi"}), to, {last}));
    }
    steps.push_back(into_checksum(latest_));
    return sequence(steps);
}

} // namespace d3dspv::test::random_program
