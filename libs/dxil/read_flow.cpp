// Branches on constants are kept: DXC's dx.break uses one to hold a block inside its loop.
#include "dxil/function_reader.h"

namespace d3dspv::dxil {

using namespace vsir;

uint32_t FunctionReader::checked_block(uint64_t index) const {
    if (index >= last_blocks_.size())
        malformed("block {} does not exist", index);
    return static_cast<uint32_t>(index);
}

BlockId FunctionReader::target_block(uint64_t index) const {
    if (index == 0)
        malformed("a branch leads to the entry block");
    return BlockId{second_block_ + checked_block(index) - 1};
}

void FunctionReader::note_end_of_block() {
    if (position_.block == 1)
        first_with_home_ = position_.value;
    homes_.resize(position_.value - first_with_home_, position_.block - 1);
}

/// Records a use of a value in another block. Dominance can be checked only when the whole shader has been read.
void FunctionReader::note_crossing(uint32_t home, uint32_t user) {
    if (user == 0)
        malformed("the entry block uses a value of another block");
    if (home != user && std::exchange(latest_users_[home], user) != user)
        context_.crossings.push_back({BlockId{second_block_ + home - 1}, BlockId{second_block_ + user - 1}});
}

void FunctionReader::read_branch(const Record& record) {
    if (record.size() == 1 || record[0] == record[1])
        module_.set_jump(current_block(), {target_block(record[0])});
    else
        module_.set_branch(current_block(), scalars_.get(value_at(record[2]), boolean), {target_block(record[0])},
                           {target_block(record[1])});
}

void FunctionReader::read_switch(const Record& record) {
    Value& tested = value_at(record[1]);
    if (types_[tested.type].kind != TypeKind::integer)
        malformed("a switch needs an integer");
    const ValueId selector =
        scalars_.convert(scalars_.extended(tested, false), types_[tested.type].bits > 32 ? u64 : u32, false);

    std::vector<Edge> edges;
    const auto edge_to = [&](BlockId target) {
        uint32_t& index = edge_indices_[number(target) - second_block_];
        if (index >= edges.size() || edges[index].target != target) {
            index = size32(edges);
            edges.push_back({target});
        }
        return index;
    };
    edge_to(target_block(record[2]));
    std::vector<SwitchCase> cases;
    for (size_t i = 3; i < record.size(); i += 2) {
        const std::optional<uint64_t> label = values_.integer(values_[record[i]]);
        if (!label || *label > low_bits(types_[tested.type].bits))
            malformed("a case's label is not a constant of the selector's type");
        cases.push_back({*label, edge_to(target_block(record[i + 1]))});
    }
    sort_cases(cases);
    module_.set_switch(current_block(), selector, edges, cases);
}

void FunctionReader::read_return(const Record& record) {
    size_t cursor = 0;
    returns_.emplace_back(current_block(), record.size() == 0 ? Value{} : typed_value(record, cursor));
}

Value FunctionReader::join_returns() {
    if (returns_.size() == 1) {
        builder_.append_to(returns_[0].first);
        return returns_[0].second;
    }
    const BlockId exit = module_.layout.emplace_back(module_.add_block());
    Value merged;
    std::vector<ValueId> ids;
    if (!returns_.empty() && returns_[0].second.kind != Value::Kind::pending)
        merged = add_phis(returns_[0].second, returns_[0].second.type, ids);
    module_.blocks[exit].phis = module_.add_list(ids);
    for (const auto& [block, result] : returns_) {
        ids.clear();
        builder_.append_to(block);
        if (merged.kind != Value::Kind::pending)
            collect_carried(result, merged, ids);
        module_.set_jump(block, {exit, module_.add_list(ids)});
    }
    builder_.append_to(exit);
    return merged;
}

} // namespace d3dspv::dxil
