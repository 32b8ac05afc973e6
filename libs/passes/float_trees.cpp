#include "passes/float_trees.h"

#include "base/bytes.h"
#include "passes/origin.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// The kinds of operation that are regrouped, as bits.
struct TreeKind {
    static constexpr uint8_t product = 1;
    static constexpr uint8_t sum = 2;
    static constexpr uint8_t power = 4;
    static constexpr uint8_t maximum = 8;
    static constexpr uint8_t minimum = 16;
    static constexpr uint8_t vector = 32;
};

struct TreeRole {
    uint8_t kind = 0;
    /// The operation is worth a visit only if an operand has one of these kinds. Any vector counts as `vector`.
    uint8_t wanted = 0;
};

constexpr std::array<TreeRole, op_count> tree_roles = [] {
    std::array<TreeRole, op_count> table{};
    table[number(Op::fmul)] = {TreeKind::product, TreeKind::product | TreeKind::power | TreeKind::vector};
    table[number(Op::fdiv)] = {TreeKind::product, TreeKind::product | TreeKind::power};
    table[number(Op::fadd)] = {TreeKind::sum, TreeKind::sum | TreeKind::product};
    table[number(Op::fsub)] = {TreeKind::sum, TreeKind::sum};
    table[number(Op::fma)] = {TreeKind::sum, TreeKind::product};
    table[number(Op::dot)] = {TreeKind::sum, 0};
    table[number(Op::exp2)] = {TreeKind::power, 0};
    table[number(Op::fmin)] = {TreeKind::minimum, TreeKind::maximum};
    table[number(Op::fmax)] = {TreeKind::maximum, 0};
    table[number(Op::construct)] = table[number(Op::shuffle)] = {TreeKind::vector, 0};
    return table;
}();

bool is_extreme(uint64_t float_bits) {
    constexpr int bias = 127;
    constexpr int most_binades = 20;
    const auto bits = static_cast<uint32_t>(float_bits);
    return bits << 1 != 0 && std::abs(static_cast<int>(bit_field(bits, 23, 8)) - bias) > most_binades;
}

bool leads_to_extreme(const Module& module, Component component, uint32_t depth) {
    const auto [value, index] = origin_of(module, component);
    const Instruction& instruction = module.values[value];
    switch (instruction.op) {
    case Op::constant: return instruction.type.bits() == 32 && is_extreme(module.bits_of(instruction));
    // These are the usual ways to keep a divisor away from zero, and to take its reciprocal.
    case Op::fmin:
    case Op::fmax:
    case Op::fclamp:
    case Op::select:
    case Op::fadd:
    case Op::fneg:
    case Op::fabs:
    case Op::fdiv:
        return depth != 0 && std::ranges::any_of(module.operands(value), [&, index = index](ValueId operand) {
                   return leads_to_extreme(module, {operand, index}, depth - 1);
               });
    default: return false;
    }
}

/// Whether a condition compares a constant with what may be a loop's counter.
bool tests_counter(const Module& module, ValueId condition) {
    const Component test = origin_of(module, {condition, 0});
    if (module.values[test.value].operand_count != 2)
        return false;
    const auto [left, right] = std::array{module.values[operand_origin(module, test, 0).value].op,
                                          module.values[operand_origin(module, test, 1).value].op};
    const Op other = left == Op::constant ? right : right == Op::constant ? left : Op::none;
    return other == Op::phi || other == Op::iadd || other == Op::fadd;
}

} // namespace

bool may_be_extreme_constant(const Module& module, ValueId value) {
    for (uint32_t i = 0; i < module.type_of(value).count(); ++i) {
        if (leads_to_extreme(module, {value, i}, 2))
            return true;
    }
    return false;
}

FloatTrees::FloatTrees(Module& module)
    : module_(module), builder_(module),
      fixed_flags_(Flags::precise | (module.properties.declares_relaxed_precision ? Flags::relaxed : 0)),
      // The spare room is for insertions, and saves copying the table.
      states_(module.values.size() + module.values.size() / 8) {
    uint32_t position = 1;
    LoopId loop = LoopId::none;
    for (const BlockId block : module.layout) {
        if (loop != LoopId::none && loops_[loop].merge == block)
            loop = loops_[loop].parent;
        if (module.blocks[block].is_loop_header())
            loop = loops_.add({module.blocks[block].merge, loop});
        if (loop != LoopId::none && tests_counter(module, module.blocks[block].terminator.condition))
            loops_[loop].is_counted = true;
        BlockRoots found{block, position, {roots_.size(), 0}, loop};
        position = visit_instructions(block, position);
        found.roots.count = roots_.size() - found.roots.first;
        if (found.roots.count != 0)
            blocks_.push_back(found);
        count_uses(std::array{module.blocks[block].terminator.condition});
        for (const EdgeId edge : module.edges_of(block))
            count_uses(module.list(module.edges[edge].arguments));
    }
}

/// Halves are left alone, because another order could overflow their small range.
inline uint8_t FloatTrees::kind_of(const Instruction& instruction) const {
    const bool is_free = (instruction.type.scalar() == Scalar::f32) & !(instruction.flags & fixed_flags_);
    return is_free ? tree_roles[number(instruction.op)].kind : 0;
}

uint32_t FloatTrees::visit_instructions(BlockId block, uint32_t position) {
    ValueId previous = ValueId::none;
    for (const ValueId value : module_.instructions(block)) {
        const Instruction instruction = module_.values[value];
        const uint32_t operand_kinds = count_uses(module_.list({instruction.first_operand, instruction.operand_count}));
        const uint8_t kind = kind_of(instruction);
        states_[value].position = position++;
        states_[value].kind = kind;
        const uint32_t found_kinds = operand_kinds | (instruction.type.count() > 1 ? TreeKind::vector : 0);
        if ((found_kinds & tree_roles[number(instruction.op)].wanted) && kind)
            roots_.push_back({value, previous});
        previous = value;
    }
    return position;
}

/// Returns the kinds of the operands.
inline uint32_t FloatTrees::count_uses(std::span<const ValueId> operands) {
    uint32_t kinds = 0;
    for (const ValueId operand : operands) {
        State& state = states_[operand];
        state.uses = static_cast<uint16_t>(state.uses + (state.uses != countless));
        kinds |= state.kind;
    }
    return kinds;
}

/// The builder reuses what it has made, which is valid only if that comes earlier in the same block.
void FloatTrees::move_builder_to(Root root) {
    const uint32_t position = states_[root.value].position;
    if (last_replaced_ == 0 || last_replaced_ > position)
        builder_.insert_after(current_.block, root.previous);
    else
        builder_.continue_after(current_.block, root.previous);
    last_replaced_ = position;
}

void FloatTrees::note_insertions(Root& root) {
    states_.resize(std::max(states_.size(), module_.values.size()));
    while (root.previous != builder_.position()) {
        const ValueId added =
            root.previous == ValueId::none ? module_.blocks[current_.block].first : module_.values[root.previous].next;
        states_[added] = {.position = states_[root.value].position, .kind = kind_of(module_.values[added])};
        count_uses(module_.operands(added));
        root.previous = added;
    }
}

/// The root keeps its id, so that its users need not be found.
void FloatTrees::take_over(ValueId root, ValueId source) {
    const Instruction old = module_.values[root];
    Instruction taken = module_.values[source];
    taken.first_operand = module_.copy_list(Module::operand_slice(taken)).first;
    taken.next = old.next;
    module_.values[root] = taken;
    count_uses(module_.operands(root));
    count_uses(std::array{source});
    released_.push_back(source);
    for (const ValueId operand : module_.list(Module::operand_slice(old)))
        released_.push_back(operand);
    drop_released_uses();
}

void FloatTrees::absorb(const Root& root, ValueId inner, Op op, const std::array<ValueId, 3>& operands) {
    Instruction& instruction = module_.values[root.value];
    instruction = {op, instruction.type, 0, 3, module_.add_list(operands).first, 0, instruction.next};
    module_.values[inner].op = Op::none;
    has_dead_values_ = true;
}

void FloatTrees::drop_released_uses() {
    has_dead_values_ = true;
    while (!released_.empty()) {
        const ValueId value = released_.back();
        released_.pop_back();
        Instruction& instruction = module_.values[value];
        uint16_t& uses = states_[value].uses;
        if (uses == countless || --uses != 0 || family_of(instruction.op) != Family::arithmetic ||
            !is_in_current_block(value))
            continue;
        instruction.op = Op::none;
        for (const ValueId operand : module_.operands(value))
            released_.push_back(operand);
    }
}

void FloatTrees::unlink_dead() {
    last_replaced_ = 0;
    if (!std::exchange(has_dead_values_, false))
        return;
    ValueId previous = ValueId::none;
    for (const ValueId value : module_.instructions(current_.block)) {
        if (module_.values[value].op == Op::none)
            module_.remove(current_.block, previous, value);
        else
            previous = value;
    }
}

} // namespace d3dspv::passes
