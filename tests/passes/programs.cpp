#include "passes/graphs.h"
#include "vsir/builder.h"
#include "vsir/flow_graph.h"

#include <algorithm>

namespace d3dspv::test {
namespace {

using namespace vsir;

/// After this many blocks, a lane takes the shortest way to a return.
constexpr uint32_t step_limit = 40;
constexpr uint32_t no_way_out = 0xffff;

enum Variable : uint32_t { trace, steps, first, second, third, flag, wide, variable_count };
using State = std::array<ValueId, variable_count>;
constexpr std::array<Type, variable_count> variable_types = {u32, u32, u32, u32, u32, boolean, u64};

class ProgramMaker {
public:
    ProgramMaker(const Graph& graph, Random& random, Layout layout)
        : graph_(graph), random_(random), layout_(layout), may_use_waves_(graph.size()), states_(graph.size()),
          distances_(graph.size(), no_way_out) {}

    Module run() {
        module_.properties = {.stage = Stage::compute, .model_major = 6, .group_size = {lane_count, 1, 1}};
        module_.level = Level::bound;
        const ResourceId results = module_.add_resource({RegisterClass::uav, ResourceKind::raw_buffer});
        module_.add_binding({.kind = BindingKind::descriptor, .resource = results});
        for (size_t i = 0; i < graph_.size(); ++i)
            module_.add_block();
        lay_out(decompose(graph_), true);
        for (size_t i = 2; layout_ == Layout::shuffled && i < module_.layout.size(); ++i)
            std::swap(module_.layout[i], module_.layout[1 + random_.below(i)]);
        for (const BlockId block : module_.layout)
            add_edges(block);
        measure_distances();

        const FlowGraph flow(module_);
        for (const BlockId block : flow.order())
            fill(flow, block);
        for (const BlockId block : flow.order())
            pass_state(block);
        return std::move(module_);
    }

private:
    void lay_out(const std::vector<Region>& regions, bool is_reducible) {
        for (const Region& region : regions) {
            if (region.is_cycle) {
                lay_out(region.parts, is_reducible && !region.has_several_entries);
            } else {
                module_.layout.push_back(BlockId{region.header});
                may_use_waves_[region.header] = is_reducible;
            }
        }
    }

    /// Case i takes edge i, and a few more labels share edges.
    void add_edges(BlockId block) {
        std::vector<Edge> edges;
        std::vector<SwitchCase> cases;
        for (const uint32_t target : graph_[number(block)]) {
            if (!edges.empty())
                cases.push_back({edges.size(), size32(edges)});
            edges.push_back({BlockId{target}});
        }
        for (uint32_t label = size32(edges); edges.size() > 2 && random_.one_in(2) && label < edges.size() + 2; ++label)
            cases.push_back({label, random_.below(edges.size())});
        if (edges.empty())
            module_.set_return(block);
        else if (edges.size() > 2 || random_.one_in(16))
            module_.set_switch(block, ValueId::none, edges, cases);
        else if (edges.size() == 2)
            module_.set_branch(block, ValueId::none, edges[0], edges[1]);
        else
            module_.set_jump(block, edges[0]);
    }

    void measure_distances() {
        for (size_t round = 0; round < graph_.size(); ++round) {
            for (size_t block = 0; block < graph_.size(); ++block) {
                if (graph_[block].empty())
                    distances_[block] = 0;
                for (const uint32_t target : graph_[block])
                    distances_[block] = std::min(distances_[block], distances_[target] + 1);
            }
        }
    }

    ValueId with(Op op, ValueId value, uint32_t literal) {
        return builder_.binary(op, value, builder_.constant(builder_.type_of(value), literal));
    }
    ValueId mix(ValueId hash, ValueId value) {
        const ValueId product = with(Op::imul, builder_.binary(Op::bit_xor, hash, value), 0x9e3779b1);
        return builder_.binary(Op::bit_xor, product, with(Op::ushr, product, 15));
    }

    State initial_state() {
        lane_ = builder_.emit(Op::load_system, u32, {}, number(SystemValue::thread_index_in_group));
        const ValueId seed = mix(lane_, builder_.uint(random_.below(1U << 30)));
        return {seed,
                builder_.uint(0),
                lane_,
                seed,
                builder_.uint(7),
                builder_.constant(boolean, true),
                builder_.constant(u64, 1ULL << 40)};
    }

    State state_on_entry(const FlowGraph& flow, BlockId block) {
        if (block == BlockId::entry)
            return initial_state();
        if (flow.predecessors(block).size() == 1 && !random_.one_in(8))
            return states_[number(flow.dominator(block))];
        State phis{};
        for (uint32_t i = 0; i < variable_count; ++i)
            phis[i] = module_.add_phi(variable_types[i]);
        module_.blocks[block].phis = module_.add_list(phis);
        return phis;
    }

    void fill(const FlowGraph& flow, BlockId block) {
        builder_.append_to(block);
        State state = state_on_entry(flow, block);
        if (block != BlockId::entry && module_.blocks[block].terminator.exit == Exit::jump && random_.one_in(4)) {
            states_[number(block)] = state;
            return; // Some blocks stay empty, because the passes have special cases for those.
        }
        ValueId& hash = state[trace];
        hash = mix(hash, builder_.uint(number(block)));
        state[steps] = with(Op::iadd, state[steps], 1);

        // This uses a value from a random dominator directly, without a phi.
        BlockId above = flow.dominator(block);
        while (above != BlockId::none && above != BlockId::entry && random_.one_in(2))
            above = flow.dominator(above);
        if (above != BlockId::none)
            hash = mix(hash, states_[number(above)][random_.below(flag)]);
        if (may_use_waves_[number(block)] && random_.one_in(3))
            hash = mix(hash, wave_result(hash));
        change_variables(state);
        states_[number(block)] = state;

        if (graph_[number(block)].empty()) {
            for (const ValueId value : {state[first], state[second], state[third],
                                        builder_.resize(Op::uresize, Scalar::u32, with(Op::ushr, state[wide], 20))})
                hash = mix(hash, value);
            builder_.emit(Op::store_element, no_type,
                          {ValueId::none, lane_, builder_.select(state[flag], hash, with(Op::iadd, hash, 1))}, 0);
        } else if (module_.blocks[block].terminator.exit != Exit::jump) {
            const ValueId condition = choose_edge(block, state);
            module_.blocks[block].terminator.condition = condition;
        }
    }

    ValueId wave_result(ValueId value) {
        if (layout_ == Layout::shuffled)
            return builder_.emit(Op::wave_reduce, u32, {builder_.uint(5)}, number(Reduction::umax));
        return builder_.emit(random_.one_in(2) ? Op::wave_reduce : Op::wave_prefix, u32, {value},
                             number(Reduction::iadd));
    }

    /// Moving variables without an instruction is what makes phis depend on each other.
    void change_variables(State& state) {
        switch (random_.below(8)) {
        case 0: std::swap(state[first], state[second]); break;
        case 1: std::rotate(&state[first], &state[second], &state[third] + 1); break;
        case 2: state[third] = std::exchange(state[first], with(Op::iadd, state[first], 3)); break;
        case 3: state[flag] = builder_.compare(Op::ult, state[trace], state[second]); break;
        case 4:
            state[wide] = builder_.binary(Op::iadd, with(Op::imul, state[wide], 31),
                                          builder_.resize(Op::uresize, Scalar::u64, state[trace]));
            break;
        default: break;
        }
    }

    ValueId choose_edge(BlockId block, const State& state) {
        const std::vector<uint32_t>& targets = graph_[number(block)];
        const auto [nearest, furthest] = std::minmax_element(
            targets.begin(), targets.end(), [&](uint32_t a, uint32_t b) { return distances_[a] < distances_[b]; });
        const ValueId is_free = builder_.compare(Op::ult, state[steps],
                                                 builder_.uint(distances_[*furthest] == no_way_out ? 0 : step_limit));
        const bool is_switch = module_.blocks[block].terminator.exit == Exit::switch_;
        const ValueId wish = with(Op::urem, with(Op::ushr, state[trace], 8), is_switch ? size32(targets) + 3 : 2);
        const ValueId edge =
            builder_.select(is_free, wish, builder_.uint(static_cast<uint32_t>(nearest - targets.begin())));
        return is_switch ? edge : builder_.compare(Op::ieq, edge, builder_.uint(0));
    }

    void pass_state(BlockId block) {
        for (const EdgeId edge : module_.edges_of(block)) {
            if (module_.blocks[module_.edges[edge].target].phis.count)
                module_.edges[edge].arguments = module_.add_list(states_[number(block)]);
        }
    }

    const Graph& graph_;
    Random& random_;
    Layout layout_;
    Module module_;
    Builder builder_{module_};
    ValueId lane_ = ValueId::none;
    std::vector<uint8_t> may_use_waves_;
    std::vector<State> states_;
    std::vector<uint32_t> distances_;
};

} // namespace

Module make_program(const Graph& graph, Random& random, Layout layout) {
    return ProgramMaker(graph, random, layout).run();
}

} // namespace d3dspv::test
