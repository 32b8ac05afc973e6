#include "passes/value_range.h"

#include "base/bytes.h"
#include "passes/float_range.h"
#include "passes/interval.h"
#include "passes/origin.h"

#include <bit>

namespace d3dspv::passes {
namespace {

using namespace vsir;

bool is_signed_test(Op op) {
    return op == Op::slt || op == Op::sle;
}

/// Returns the least difference between the two sides of an ordering.
int64_t gap_of(Op op) {
    return op == Op::ult || op == Op::slt ? 1 : 0;
}

Interval system_value_interval(const Properties& properties, SystemValue value, uint32_t component) {
    // This is Direct3D's limit for a dispatch, in each dimension.
    constexpr int64_t most_groups = 65535;
    const auto [x, y, z] = properties.group_size;
    const auto below = [](int64_t count) { return Interval{0, std::max<int64_t>(count, 1) - 1}; };
    switch (value) {
    case SystemValue::thread_id_in_group: return below(properties.group_size[component]);
    case SystemValue::thread_index_in_group: return below(int64_t{x} * y * z);
    case SystemValue::group_id: return below(most_groups);
    case SystemValue::thread_id: return below(most_groups * properties.group_size[component]);
    case SystemValue::lane_index: return below(widest_wave);
    case SystemValue::lane_count: return {1, widest_wave};
    case SystemValue::invocation_id:
        return properties.stage == Stage::hull ? below(properties.output_vertices) : Interval::whole(32);
    default: return Interval::whole(32);
    }
}

/// Searches integers of up to 32 bits.
class RangeSearch {
public:
    /// The search visits at most `steps` instructions. `facts` may be null.
    RangeSearch(const Module& module, FlowFacts* facts, const TrueComparisons* tested, uint32_t steps)
        : module_(module), facts_(facts), tested_(tested), steps_(steps) {}

    UnsignedRange run(ValueId value) {
        const Type type = module_.type_of(value);
        Interval all = read({value, 0}, false);
        for (uint32_t i = 1; i < type.count(); ++i)
            all = all.joined_with(read({value, i}, false));
        return {static_cast<uint64_t>(all.low), static_cast<uint64_t>(all.high)};
    }

private:
    Interval read(Component component, bool is_signed) {
        return find(component).read_as(is_signed, module_.type_of(component.value).bits());
    }

    Interval find(Component component) {
        component = origin_of(module_, component);
        const Instruction& instruction = module_.values[component.value];
        const uint32_t bits = instruction.type.bits();
        if (instruction.is_constant()) {
            const auto known = static_cast<int64_t>(component_bits(module_, component.value, component.index));
            return Interval{known, known}.reduced(bits);
        }
        if (steps_ == 0)
            return Interval::whole(bits);
        steps_ = depth_ == most_depth ? 0 : steps_ - 1;
        ++depth_;
        // A driver need not keep the bits of a float that it moves.
        Interval found = instruction.type.is_integer() ? of_result(component).reduced(bits) : Interval::whole(bits);
        --depth_;
        for (uint32_t i = 0; tested_ && i < tested_->count; ++i) {
            const TrueComparison& test = tested_->items[i];
            if (const bool is_left = are_same(test.left, component); is_left || are_same(test.right, component))
                found = narrowed(found, test, is_left);
            else if (const uint64_t zeros = bits_tested_zero(test, component))
                found = without_bits(found, zeros);
        }
        return found;
    }

    /// The DXBC reader loads a thread's id again after each if. A ray's lane can change between two such loads.
    bool are_same(Component first, Component second) const {
        const Instruction& a = module_.values[first.value];
        const Instruction& b = module_.values[second.value];
        return first.index == second.index &&
               (first.value == second.value || (a.op == Op::load_builtin && b.op == a.op &&
                                                a.immediate == b.immediate && !module_.properties.traces_rays()));
    }

    /// Finds an interval that holds wherever the value is used. What the branches have tested may be about the same
    /// instruction in another iteration of a loop.
    Interval find_anywhere(Component component) {
        const TrueComparisons* tested = std::exchange(tested_, nullptr);
        const Interval found = find(component);
        tested_ = tested;
        return found;
    }

    /// Returns the mask of a test `(value & mask) == 0`, as reductions over a group have, or 0 for any other test.
    uint64_t bits_tested_zero(const TrueComparison& test, Component value) const {
        const auto masked = test.op == Op::ieq && known_bits(module_, test.right.value) == 0U
                                ? split_component(module_, test.left, Op::bit_and)
                                : std::nullopt;
        return masked && are_same(masked->operand, value) ? masked->constant : 0;
    }

    static Interval without_bits(Interval own, uint64_t zeros) {
        const auto most = static_cast<uint64_t>(own.read_as(false, 32).high);
        const auto high =
            static_cast<int64_t>(std::min(most, low_bits(static_cast<unsigned>(std::bit_width(most))) & ~zeros));
        return high < own.width() ? Interval{0, high} : own;
    }

    Interval narrowed(Interval own, const TrueComparison& test, bool is_left) {
        const bool is_signed = is_signed_test(test.op);
        const Interval other = find_anywhere(is_left ? test.right : test.left).read_as(is_signed, 32);
        Interval result = own.read_as(is_signed, 32);
        if (test.op == Op::ieq)
            result = other;
        else if (test.op == Op::ine)
            result = other.is_single() ? result.without_end(other.low) : result;
        else if (is_left)
            result.high = std::min(result.high, other.high - gap_of(test.op));
        else
            result.low = std::max(result.low, other.low + gap_of(test.op));
        return result.width() >= 0 && result.width() < own.width() ? result : own;
    }

    /// Returns the values of a loop's counter, given one test that holds whenever the loop repeats.
    std::optional<Interval> counted_by(const TrueComparison& test, Interval first, int64_t step, Component counter,
                                       Component next) {
        const bool is_left = test.left == counter || test.left == next;
        const Component tested = is_left ? test.left : test.right;
        if ((tested != counter && tested != next) || test.op == Op::ieq)
            return std::nullopt;
        const Interval limit = find_anywhere(is_left ? test.right : test.left);
        const int64_t overshoot = tested == counter ? step : 0;
        if (test.op == Op::ine) {
            const int64_t distance = limit.low - first.low;
            if (!first.is_single() || !limit.is_single() || distance % step != 0 || distance / step <= 0)
                return std::nullopt;
            const int64_t last = limit.low - step + overshoot;
            return first.joined_with({last, last});
        }
        if (is_left != (step > 0))
            return std::nullopt;
        const bool is_signed = is_signed_test(test.op);
        const Interval limits = limit.read_as(is_signed, 32);
        Interval all = first.read_as(is_signed, 32);
        if (step > 0)
            all.high = std::max(all.high, limits.high - gap_of(test.op) + overshoot);
        else
            all.low = std::min(all.low, limits.low + gap_of(test.op) + overshoot);
        // The test proves nothing if a step can wrap around.
        const Interval possible = Interval::whole(32).read_as(is_signed, 32);
        return all.low + step >= possible.low && all.high + step <= possible.high ? std::optional(all) : std::nullopt;
    }

    Interval of_counter(Component phi, Interval first, const FlowFacts::PhiSource& latch) {
        const Component next = origin_of(module_, {latch.value, phi.index});
        if (const auto shift = split_component(module_, next, Op::ushr); shift && shift->operand == phi)
            return {0, first.read_as(false, 32).high};
        const auto sum = split_component(module_, next, Op::iadd);
        if (!sum || sum->operand != phi || sum->constant == 0)
            return Interval::whole(32);
        for (const TrueComparison& test : facts_->on_edge(latch.predecessor)) {
            if (const auto all = counted_by(test, first, sign_extend(sum->constant, 32), phi, next))
                return *all;
        }
        return Interval::whole(32);
    }

    Interval of_phi(Component phi) {
        if (const auto known = facts_->phi_intervals.find(phi.value); known != facts_->phi_intervals.end())
            return known->second;
        const Interval found = search_phi(phi);
        if (steps_ != 0 && module_.type_of(phi.value).count() == 1)
            facts_->phi_intervals.emplace(phi.value, found);
        return found;
    }

    Interval search_phi(Component phi) {
        const Type type = module_.type_of(phi.value);
        const FlowFacts::PhiSources sources = facts_->sources_of(phi.value);
        const auto latches =
            std::count_if(sources.begin(), sources.end(), [](const auto& each) { return each.is_back_edge; });
        if (sources.count == 0 || latches > (type.element() == u32 ? 1 : 0))
            return Interval::whole(type.bits());
        // The sources are in reverse postorder, so a back edge is the last.
        Interval joined = find_anywhere({sources.items[0].value, phi.index});
        for (const FlowFacts::PhiSource& source : std::span(sources.begin() + 1, sources.end()))
            joined = source.is_back_edge ? of_counter(phi, joined, source)
                                         : joined.joined_with(find_anywhere({source.value, phi.index}));
        return joined;
    }

    /// An index out of bounds gives zero.
    Interval of_table(const Array& table, uint32_t component) {
        constexpr size_t longest_table = 256;
        if (table.storage != Storage::constant || table.initial.size() > longest_table)
            return Interval::whole(table.element.bits());
        Interval all;
        for (const ValueId entry : table.initial)
            all = all.joined_with(find({entry, component}));
        return all;
    }

    Interval of_conversion(Component result) const {
        const uint32_t bits = module_.type_of(result.value).bits();
        const FloatRange source = float_range_of(module_, {module_.operand(result.value, 0), result.index});
        if (!source.is_number || source.exponent > static_cast<int>(bits) - 2)
            return Interval::whole(bits);
        const int64_t most = int64_t{1} << std::max(source.exponent, 0);
        return {source.is_non_negative || module_.values[result.value].op == Op::ftou ? 0 : -most, most};
    }

    Interval of_resize(Component result) {
        const Instruction& instruction = module_.values[result.value];
        const ValueId source = module_.operand(result.value, 0);
        return module_.type_of(source).bits() <= 32 ? read({source, result.index}, instruction.op == Op::sresize)
                                                    : Interval::whole(instruction.type.bits());
    }

    /// Handles the operations whose result depends on whether their operands are signed.
    Interval of_ordered(Op op, Interval left, Interval right, uint32_t bits) const {
        const int64_t literal = right.is_single() ? right.low : 0;
        const int64_t count = literal & (bits - 1);
        switch (op) {
        case Op::umin:
        case Op::smin: return {std::min(left.low, right.low), std::min(left.high, right.high)};
        case Op::umax:
        case Op::smax: return {std::max(left.low, right.low), std::max(left.high, right.high)};
        case Op::bit_and: return {0, std::min(left.high, right.high)};
        case Op::bit_or:
        case Op::bit_xor: {
            const auto ones =
                low_bits(static_cast<unsigned>(std::bit_width(static_cast<uint64_t>(left.high | right.high))));
            return {op == Op::bit_or ? std::max(left.low, right.low) : 0,
                    std::min(left.high + right.high, static_cast<int64_t>(ones))};
        }
        case Op::ushr:
        case Op::sshr:
            return right.is_single() ? Interval{left.low >> count, left.high >> count} : left.joined_with({});
        case Op::udiv:
        case Op::sdiv: return literal > 0 ? Interval{left.low / literal, left.high / literal} : Interval::whole(bits);
        default:
            return right.low > 0 ? Interval{left.low < 0 ? 1 - right.high : 0,
                                            std::min(std::max<int64_t>(left.high, 0), right.high - 1)}
                                 : Interval::whole(bits);
        }
    }

    /// FXC computes many addresses by inserting a field, as `(i & 31) * 4` is.
    Interval of_insertion(Component result) {
        const auto operand = [&](uint32_t index) { return read({module_.operand(result.value, index), 0}, false); };
        const std::array parts = {operand(2), operand(3), operand(0), operand(1)};
        const auto [offset, width, base, inserted] = parts;
        if (!offset.is_single() || !width.is_single() || offset.low + width.low >= 32)
            return Interval::whole(32);
        const int64_t field = std::min(inserted.high, (int64_t{1} << width.low) - 1) << offset.low;
        return of_ordered(Op::bit_xor, base, {0, field}, 32);
    }

    Interval of_result(Component result) {
        const Instruction& instruction = module_.values[result.value];
        const uint32_t bits = instruction.type.bits();
        const auto operand = [&](uint32_t index) {
            return Component{module_.operand(result.value, index), result.index};
        };
        const auto both = [&](uint32_t first) { return std::array{find(operand(first)), find(operand(first + 1))}; };
        const auto ordered = [&](bool is_signed) {
            const auto [left, right] = both(0);
            return of_ordered(instruction.op, left.read_as(is_signed, bits), right.read_as(is_signed, bits), bits);
        };
        switch (instruction.op) {
        case Op::uresize:
        case Op::sresize: return of_resize(result);
        case Op::iadd:
        case Op::isub:
        case Op::imul: {
            const Interval left = find(operand(0));
            if (left.width() == Interval::whole(bits).width())
                return left;
            const Interval right = find(operand(1));
            return instruction.op == Op::imul   ? left.times(right, bits)
                   : instruction.op == Op::iadd ? Interval{left.low + right.low, left.high + right.high}
                                                : Interval{left.low - right.high, left.high - right.low};
        }
        case Op::ineg: return find(operand(0)).times({-1, -1}, bits);
        case Op::shl: {
            const auto [value, count] = both(0);
            return count.low >= 0 && count.high < bits
                       ? value.times({int64_t{1} << count.low, int64_t{1} << count.high}, bits)
                       : Interval::whole(bits);
        }
        case Op::select: {
            const auto [if_true, if_false] = both(1);
            return if_true.joined_with(if_false);
        }
        case Op::bit_and:
        case Op::bit_or:
        case Op::bit_xor:
        case Op::umin:
        case Op::umax:
        case Op::ushr:
        case Op::udiv:
        case Op::urem: return ordered(false);
        case Op::smin:
        case Op::smax:
        case Op::sshr:
        case Op::sdiv:
        case Op::srem: return ordered(true);
        case Op::ubfe:
            return Interval::whole(static_cast<uint32_t>(std::min<int64_t>(read(operand(2), false).high, 32)));
        case Op::bfi: return of_insertion(result);
        case Op::bit_count: return {0, module_.type_of(operand(0).value).bits()};
        case Op::ftou:
        case Op::ftos: return of_conversion(result);
        case Op::load_array: return of_table(module_.arrays[ArrayId{instruction.subject()}], result.index);
        case Op::image_size:
            return is_texture_size(module_, result.value) ? Interval{0, 1 << texture_size_bits} : Interval::whole(bits);
        case Op::load_builtin:
        case Op::load_system:
            return system_value_interval(module_.properties, static_cast<SystemValue>(instruction.subject()),
                                         result.index);
        case Op::phi: return facts_ ? of_phi(result) : Interval::whole(bits);
        default: return Interval::whole(bits);
        }
    }

    const Module& module_;
    FlowFacts* facts_;
    const TrueComparisons* tested_;
    uint32_t steps_;
    /// A search ends at this depth, because a chain that long seldom starts at a bounded value.
    static constexpr uint32_t most_depth = 32;
    uint32_t depth_ = 0;
};

/// An Interval cannot hold a 64-bit integer, so this knows only the forms that shift counts have.
UnsignedRange wide_range_of(const Module& module, ValueId value) {
    value = module.resolve(value);
    if (const auto bits = known_bits(module, value))
        return {*bits, *bits};
    if (const auto masked = split_constant(module, value, Op::bit_and))
        return {0, masked->constant};
    return module.values[value].op == Op::uresize ? range_of(module, module.operand(value, 0))
                                                  : UnsignedRange{0, UINT64_MAX};
}

uint32_t alignment_within(const Module& module, ValueId value, uint32_t depth) {
    constexpr uint32_t largest = 16;
    value = module.resolve(value);
    if (const auto bits = known_bits(module, value))
        return 1U << std::countr_zero(*bits | largest);
    if (depth == 0)
        return 1;
    const auto of = [&](uint32_t index) { return alignment_within(module, module.operand(value, index), depth - 1); };
    switch (module.values[value].op) {
    case Op::iadd:
    case Op::isub:
    case Op::bit_or: return std::min(of(0), of(1));
    case Op::bit_and: return std::max(of(0), of(1));
    case Op::imul: return std::min(of(0) * of(1), largest);
    case Op::shl: {
        const uint64_t count = known_bits(module, module.resolve(module.operand(value, 1))).value_or(0) % 32;
        return static_cast<uint32_t>(std::min<uint64_t>(uint64_t{of(0)} << count, largest));
    }
    default: return 1;
    }
}

} // namespace

UnsignedRange range_of(const Module& module, ValueId value) {
    constexpr uint32_t steps = 16;
    return module.type_of(value).bits() == 64 ? wide_range_of(module, value)
                                              : RangeSearch(module, nullptr, nullptr, steps).run(value);
}

UnsignedRange range_in_block(const Module& module, ValueId value, FlowFacts& facts, BlockId block) {
    constexpr uint32_t steps = 96;
    if (module.type_of(value).bits() == 64)
        return wide_range_of(module, value);
    const TrueComparisons tested = facts.in_block(block);
    return RangeSearch(module, &facts, &tested, steps).run(value);
}

uint32_t alignment_of(const Module& module, ValueId value) {
    constexpr uint32_t depth = 4;
    return alignment_within(module, value, depth);
}

} // namespace d3dspv::passes
