// Branches on constants are kept: DXC's dx.break uses one to hold a block inside its loop.
#include "dxil/function_reader.h"
#include "dxil/llvm_codes.h"

#include <algorithm>

namespace d3dspv::dxil {

using namespace vsir;

BlockId FunctionReader::checked_block(uint64_t index) const {
    if (index >= module_.blocks.size())
        malformed("block {} does not exist", index);
    return BlockId{static_cast<uint32_t>(index)};
}

BlockId FunctionReader::target_block(uint64_t index) const {
    if (index == 0)
        malformed("a branch leads to the entry block");
    return checked_block(index);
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
        uint32_t& index = edge_indices_[target];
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

/// Its operands may be defined anywhere, so they are looked up at the end.
Value FunctionReader::read_phi(const Record& record) {
    const TypeId type = types_.checked(record[0]);
    if (types_[type].held_as.is_none())
        unsupported("a phi of vectors, structures, pointers or handles");
    if (current_block() == BlockId::entry)
        malformed("the entry block has a phi");
    const ValueId id = module_.add_phi(types_[type].held_as);
    phis_.push_back({current_block(), id, {size32(phi_sources_), size32(record) / 2}});
    for (size_t i = 1; i < record.size(); i += 2)
        phi_sources_.push_back(
            {static_cast<uint32_t>(position_.value - decode_signed(record[i])), checked_block(record[i + 1])});
    return scalar(type, id);
}

void FunctionReader::connect_phis() {
    if (phis_.empty())
        return;
    const auto by_block = [](const Phi& a, const Phi& b) { return a.block < b.block; };
    if (!std::is_sorted(phis_.begin(), phis_.end(), by_block))
        std::stable_sort(phis_.begin(), phis_.end(), by_block);

    IdVector<BlockId, EdgeId> first_incoming(module_.blocks.size(), EdgeId::none);
    IdVector<EdgeId, std::pair<BlockId, EdgeId>> source_and_next(module_.edges.size());
    for (const BlockId block : module_.layout) {
        for (const EdgeId edge : module_.edges_of(block))
            source_and_next[edge] = {block, std::exchange(first_incoming[module_.edges[edge].target], edge)};
    }

    std::vector<std::pair<BlockId, EdgeId>> incoming;
    for (auto first = phis_.begin(); first != phis_.end();) {
        const auto last = std::find_if(first, phis_.end(), [&](const Phi& phi) { return phi.block != first->block; });
        incoming.clear();
        for (EdgeId edge = first_incoming[first->block]; edge != EdgeId::none; edge = source_and_next[edge].second)
            incoming.emplace_back(source_and_next[edge].first, edge);
        connect_block({first, last}, incoming);
        first = last;
    }
}

/// Moves the operands of a block's phis to its incoming edges. LLVM repeats a predecessor for each of its cases.
void FunctionReader::connect_block(std::span<const Phi> phis, std::span<const std::pair<BlockId, EdgeId>> incoming) {
    const Slice list = module_.add_list(size32(phis));
    module_.blocks[phis[0].block].phis = list;
    for (uint32_t i = 0; i < incoming.size(); ++i) {
        edge_indices_[incoming[i].first] = i;
        module_.edges[incoming[i].second].arguments = module_.add_list(size32(phis));
    }
    for (uint32_t i = 0; i < phis.size(); ++i) {
        module_.list(list)[i] = phis[i].id;
        size_t connected = 0;
        for (const PhiSource& source : std::span(phi_sources_).subspan(phis[i].sources.first, phis[i].sources.count)) {
            const uint32_t index = edge_indices_[source.block];
            if (index >= incoming.size() || incoming[index].first != source.block)
                malformed("a phi names a block that does not lead to it");
            const ValueId value = scalars_.get(values_[source.value], module_.type_of(phis[i].id));
            connected +=
                std::exchange(module_.list(module_.edges[incoming[index].second].arguments)[i], value) == ValueId::none
                    ? 1
                    : 0;
        }
        if (connected != incoming.size())
            malformed("a phi lacks an operand for a block that leads to it");
    }
}

} // namespace d3dspv::dxil
