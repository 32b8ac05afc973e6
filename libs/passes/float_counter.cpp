// This computes in fixed point, so that a module does not depend on the calling thread's floating-point modes.
#include "passes/float_counter.h"

#include "base/bytes.h"

#include <bit>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Mesa does not unroll a loop with more iterations than this, unless the module asks it to.
constexpr int64_t most_iterations = 256;
/// The start and the step are below this power of two, which leaves room for that many steps.
constexpr int fixed_bits = 50;

int exponent_field_of(uint64_t bits, Type type) {
    return static_cast<int>((bits & low_bits(type.bits() - 1)) >> type.fraction_bits());
}

/// Converts a float to the scale on which those with the exponent field `top` fill `fixed_bits`. The lowest bit says
/// whether any were dropped, and a number too large for the counter to reach stays so.
int64_t scaled_to(int top, uint64_t bits, Type type) {
    const int exponent = exponent_field_of(bits, type);
    const uint64_t leading_one = exponent == 0 ? 0 : uint64_t{1} << type.fraction_bits();
    const uint64_t significand = (leading_one | (bits & low_bits(type.fraction_bits()))) << (61 - type.fraction_bits());
    const int dropped = std::clamp(62 - fixed_bits + top - std::max(exponent, 1), 0, 63);
    const auto size = static_cast<int64_t>(significand >> dropped | ((significand & low_bits(dropped)) != 0 ? 1 : 0));
    return bits >> (type.bits() - 1) ? -size : size;
}

} // namespace

bool may_end_by_rounding(const FloatCounter& counter) {
    const Type type = counter.type;
    const int top = std::max(exponent_field_of(counter.start, type), exponent_field_of(counter.step, type));
    const int64_t start = scaled_to(top, counter.start, type);
    const int64_t step = std::abs(scaled_to(top, counter.step, type));
    const int64_t limit =
        counter.limit ? scaled_to(top, *counter.limit, type) : std::abs(start) + most_iterations * step;
    const int64_t distance = std::abs(limit - start);
    if (step == 0 || (counter.limit && distance / step > most_iterations))
        return false;
    // This is the gap between neighbouring floats, where the counter is farthest from zero.
    const auto largest = static_cast<uint64_t>(std::max(std::abs(start), std::abs(limit)) + step);
    const auto gap = static_cast<int64_t>(std::max<uint64_t>(std::bit_floor(largest) >> type.fraction_bits(), 1));
    if (start % gap == 0 && step % gap == 0)
        return false;
    // Each addition errs by up to half a gap, and so does each operation of another way to compute the counter.
    const int64_t nearest = std::min(distance % step, step - distance % step);
    return !counter.limit || nearest <= (distance / step + 2) * gap;
}

} // namespace d3dspv::passes
