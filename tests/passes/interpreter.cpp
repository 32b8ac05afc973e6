#include "passes/interpreter.h"

#include "base/bytes.h"
#include "support/stop.h"

#include <algorithm>

namespace d3dspv::test {
namespace {

using namespace vsir;

/// An undefined value and an unwritten TEMP hold these bits.
constexpr uint64_t junk = 0xbad0bad1bad2bad3;
constexpr uint32_t block_limit = 10'000'000;

struct LaneState {
    uint32_t index;
    BlockId block = BlockId::entry;
    IdVector<ValueId, uint64_t> values;
    IdVector<TempId, uint64_t> temps;
    /// The position of the merge in the layout, and the selector, for each switch that the lane is in.
    std::vector<std::pair<uint32_t, uint64_t>> switches;
};

using Group = std::vector<LaneState*>;

class Machine {
public:
    explicit Machine(const Module& module) : module_(module), results_(lane_count) {
        for (uint32_t i = 0; i < lane_count; ++i)
            lanes.push_back({i, BlockId::entry, IdVector<ValueId, uint64_t>(module.values.size(), junk),
                             IdVector<TempId, uint64_t>(module.temps.size(), junk)});
    }

    template <typename Predicate>
    Group lanes_where(Predicate predicate) {
        Group group;
        for (LaneState& lane : lanes) {
            if (lane.block != BlockId::none && predicate(lane))
                group.push_back(&lane);
        }
        return group;
    }

    void run_block(const Group& group) {
        if (++block_count_ > block_limit)
            fail_test("the program does not end");
        for (const ValueId value : module_.instructions(group[0]->block)) {
            for (LaneState* lane : group)
                lane->values[value] = evaluate(value, *lane, group) & low_bits(module_.type_of(value).bits());
        }
        for (LaneState* lane : group)
            leave_block(*lane);
    }

    uint64_t read(const LaneState& lane, ValueId value) const {
        const Instruction& instruction = module_.values[value];
        return instruction.op == Op::constant ? module_.bits_of(instruction)
                                              : lane.values[value] & low_bits(instruction.type.bits());
    }

    const Results& results() const { return results_; }

    std::vector<LaneState> lanes;

private:
    uint64_t evaluate(ValueId value, LaneState& lane, const Group& group) {
        const Instruction& instruction = module_.values[value];
        const auto operand = [&](uint32_t index) { return read(lane, module_.operand(value, index)); };
        switch (instruction.op) {
        case Op::copy:
        case Op::uresize: return operand(0);
        case Op::iadd: return operand(0) + operand(1);
        case Op::isub: return operand(0) - operand(1);
        case Op::imul: return operand(0) * operand(1);
        case Op::urem: return operand(0) % operand(1);
        case Op::ushr: return operand(0) >> operand(1);
        case Op::bit_xor: return operand(0) ^ operand(1);
        case Op::logical_or: return operand(0) | operand(1);
        case Op::ieq: return operand(0) == operand(1);
        case Op::ine: return operand(0) != operand(1);
        case Op::ult: return operand(0) < operand(1);
        case Op::select: return operand(0) ? operand(1) : operand(2);
        case Op::load_system:
        case Op::load_builtin: return lane.index;
        case Op::load_temp: return lane.temps[TempId{instruction.immediate}];
        case Op::store_temp: return lane.temps[TempId{instruction.immediate}] = operand(0);
        case Op::store_element: return results_.at(operand(1)) = static_cast<uint32_t>(operand(2));
        case Op::wave_read_first:
        case Op::subgroup_read_first: return read(*group[0], module_.operand(value, 0));
        case Op::wave_reduce:
        case Op::wave_prefix:
        case Op::subgroup_reduce:
        case Op::subgroup_prefix: return reduce(value, lane, group);
        default: fail_test("the interpreter lacks " + std::string(info(instruction.op).name));
        }
    }

    uint64_t reduce(ValueId value, const LaneState& lane, const Group& group) const {
        const Instruction& instruction = module_.values[value];
        const bool takes_all = instruction.op == Op::wave_reduce || instruction.op == Op::subgroup_reduce;
        uint64_t result = 0;
        for (const LaneState* other : group) {
            const uint64_t term = read(*other, module_.operand(value, 0));
            if (takes_all || other->index < lane.index)
                result = instruction.immediate == number(Reduction::umax) ? std::max(result, term) : result + term;
        }
        return result;
    }

    void leave_block(LaneState& lane) const {
        const Terminator& terminator = module_.blocks[lane.block].terminator;
        if (terminator.exit == Exit::unreachable)
            fail_test("a lane reaches an unreachable block");
        lane.block = BlockId::none;
        if (terminator.exit == Exit::return_)
            return;
        uint32_t index = terminator.exit == Exit::branch && !read(lane, terminator.condition) ? 1 : 0;
        for (const SwitchCase& label : module_.cases(terminator))
            index = label.label == read(lane, terminator.condition) ? label.edge : index;

        const Edge& edge = module_.edges[terminator.edges[index]];
        std::vector<uint64_t> arguments;
        for (const ValueId argument : module_.list(edge.arguments))
            arguments.push_back(read(lane, argument));
        for (uint32_t i = 0; i < arguments.size(); ++i)
            lane.values[module_.item(module_.blocks[edge.target].phis, i)] = arguments[i];
        lane.block = edge.target;
    }

    const Module& module_;
    Results results_;
    uint32_t block_count_ = 0;
};

void run_regions(Machine& machine, const std::vector<Region>& regions) {
    for (const Region& region : regions) {
        const auto waiting = [&] {
            return machine.lanes_where(
                [&](const LaneState& lane) { return region.blocks.contains(number(lane.block)); });
        };
        if (region.is_cycle) {
            while (!waiting().empty())
                run_regions(machine, region.parts);
        } else if (const Group group = waiting(); !group.empty()) {
            machine.run_block(group);
        }
    }
}

} // namespace

Results run_by_contract(const Module& module, uint32_t wave_lanes) {
    Machine machine(module);
    const std::vector<Region> regions = decompose(graph_of(module));
    for (uint32_t wave = 0; wave < lane_count / wave_lanes; ++wave) {
        for (LaneState& lane : machine.lanes)
            lane.block = lane.index / wave_lanes == wave ? BlockId::entry : BlockId::none;
        run_regions(machine, regions);
    }
    return machine.results();
}

/// A construct's blocks all come before its merge, so running the earliest block first makes lanes wait there.
Results run_structured(const Module& module) {
    IdVector<BlockId, uint32_t> positions(module.blocks.size());
    for (uint32_t i = 0; i < module.layout.size(); ++i)
        positions[module.layout[i]] = i;

    Machine machine(module);
    for (;;) {
        const Group running = machine.lanes_where([](const LaneState&) { return true; });
        if (running.empty())
            return machine.results();
        const LaneState& first =
            **std::min_element(running.begin(), running.end(), [&](const LaneState* a, const LaneState* b) {
                return positions[a->block] < positions[b->block];
            });
        const Block& block = module.blocks[first.block];
        const Group group = machine.lanes_where(
            [&](const LaneState& lane) { return lane.block == first.block && lane.switches == first.switches; });
        machine.run_block(group);
        for (LaneState* lane : group) {
            if (block.terminator.exit == Exit::switch_)
                lane->switches.emplace_back(positions[block.merge], machine.read(*lane, block.terminator.condition));
            while (lane->block != BlockId::none && !lane->switches.empty() &&
                   positions[lane->block] >= lane->switches.back().first)
                lane->switches.pop_back();
        }
    }
}

} // namespace d3dspv::test
