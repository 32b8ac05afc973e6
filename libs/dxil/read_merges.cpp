// Phis and selects. Every value passes through them as scalars: a composite as its parts, a pointer as its array index,
// and a handle as its index in the range. DXIL does not allow merging pointers to different variables or handles of
// different ranges.
#include "dxil/function_reader.h"
#include "dxil/intrinsics_hit_objects.h"
#include "dxil/llvm_codes.h"

#include <algorithm>

namespace d3dspv::dxil {
namespace {

using namespace vsir;
using Kind = Value::Kind;

bool is_unspecified(const Value& value) {
    return value.kind == Kind::undefined || value.kind == Kind::null;
}

} // namespace

/// Builds a value that refers to the same variable or range as `like`, and takes each scalar from `carrier_of(type)`.
template <typename Carry>
Value FunctionReader::rebuild(const Value& like, TypeId type, Carry carrier_of) {
    // A merged handle is non-uniform, because another operand may be marked so and the lanes of a wave may choose
    // differently.
    constexpr bool is_non_uniform = true;
    const LlvmType& declared = types_[type];
    if (like.kind == Kind::handle) {
        Handle handle = handles_.handle_of(like);
        if (handle.index != ValueId::none) {
            handle.index = carrier_of(u32);
            handle.is_non_uniform = is_non_uniform;
        }
        return handles_.value_of(type, handle);
    }
    if (like.kind == Kind::hit_object)
        return {like.kind, type, carrier_of(u32), number(carrier_of(u32))};
    if (like.kind == Kind::heap_handle)
        return {like.kind, type, carrier_of(u32), is_non_uniform};
    if (Memory::is_pointer(like)) {
        Value pointer = like;
        const Pointer place = memory_.pointer_of(pointer);
        return memory_.value_of(memory_.with_index(place, carrier_of(u32)));
    }
    if (declared.is_composite()) {
        return composites_.make(type, [&](uint32_t index) {
            const TypeId part = types_.part(declared, index);
            return rebuild(like.kind == Kind::composite ? composites_.part(like, index) : Value{Kind::null, part}, part,
                           carrier_of);
        });
    }
    if (declared.held_as.is_none())
        unsupported("merging pointers or handles that are all null or undefined");
    return scalar(type, carrier_of(declared.held_as));
}

/// Appends the scalars of `value`, in the order in which rebuild() made `merged`.
void FunctionReader::collect_carried(Value value, const Value& merged, std::vector<ValueId>& carried) {
    if (merged.kind == Kind::scalar) {
        carried.push_back(scalars_.get(value, builder_.type_of(merged.id)));
    } else if (merged.kind == Kind::composite) {
        for (uint32_t i = 0; i < types_[merged.type].part_count(); ++i)
            collect_carried(composites_.part(value, i), composites_.part(merged, i), carried);
    } else if (merged.kind == Kind::handle && !is_unspecified(value)) {
        const Handle handle = handles_.handle_of(value);
        if (handle.resource != handles_.handle_of(merged).resource)
            unsupported("choosing between different resources");
        if (handle.index != ValueId::none)
            carried.push_back(handle.index);
    } else if (merged.kind == Kind::hit_object) {
        const auto [object, table_index] = intrinsics::hit_object_of(builder_, value);
        carried.insert(carried.end(), {object, table_index});
    } else if (is_unspecified(value)) {
        if (merged.kind != Kind::handle || handles_.handle_of(merged).index != ValueId::none)
            carried.push_back(builder_.uint(0));
    } else if (merged.kind == Kind::heap_handle) {
        const bool is_annotated =
            value.kind == Kind::handle && module_.resources[handles_.handle_of(value).resource].is_heap;
        if (value.kind != Kind::heap_handle && !is_annotated)
            unsupported("choosing between a heap and a register, or carrying a hit object around a loop");
        carried.push_back(is_annotated ? handles_.handle_of(value).index : value.id);
    } else {
        Value like = merged;
        const Pointer pointer = memory_.pointer_of(value);
        if (pointer.array != memory_.pointer_of(like).array)
            unsupported("choosing between pointers to different variables");
        carried.push_back(memory_.element_index(pointer));
    }
}

Value FunctionReader::select(ValueId condition, const Value& if_true, const Value& if_false) {
    const Value& like = is_unspecified(if_true) ? if_false : if_true;
    const Value shape = rebuild(like, like.type, [&](Type type) { return builder_.constant(type, 0); });
    std::vector<ValueId> carried;
    collect_carried(if_true, shape, carried);
    const size_t count = carried.size();
    collect_carried(if_false, shape, carried);
    size_t next = 0;
    return rebuild(like, like.type, [&](Type) {
        const size_t index = next++;
        return builder_.select(condition, carried[index], carried[count + index]);
    });
}

Value FunctionReader::add_phis(const Value& like, TypeId type, std::vector<ValueId>& ids) {
    return rebuild(like, type, [&](Type carrier) { return ids.emplace_back(module_.add_phi(carrier)); });
}

/// A phi's operands may be defined later, so connect_phis() looks them up at the end.
Value FunctionReader::read_phi(const Record& record) {
    const TypeId type = types_.checked(record[0]);
    if (position_.block == 0)
        malformed("the entry block has a phi");
    const auto source_at = [&](size_t i) { return static_cast<uint32_t>(position_.value - decode_signed(record[i])); };
    // Any operand that is already defined shows which variable or range a pointer or a handle refers to.
    Value like{Kind::null, type};
    if (types_[type].kind == TypeKind::pointer || types_[type].is_opaque) {
        bool has_defined_operand = false;
        for (size_t i = 1; i < record.size() && is_unspecified(like); i += 2) {
            if (source_at(i) < values_.size() && values_[source_at(i)].kind != Kind::pending) {
                like = values_[source_at(i)];
                has_defined_operand = true;
            }
        }
        // A handle that enters a loop unassigned is of a heap, because DXC merges only the indices of a range.
        if (is_unspecified(like) && has_defined_operand && types_[type].is_opaque && entry_point_.indexes_heaps)
            like.kind = Kind::heap_handle;
        else if (is_unspecified(like))
            like = defined_value(source_at(1));
    }

    // Each instruction that makes a hit object has one variable, which the next iteration would overwrite.
    for (size_t i = 1; i < record.size() && like.kind == Kind::hit_object; i += 2) {
        if (source_at(i) >= position_.value)
            unsupported("a hit object that a loop carries from one iteration to the next");
    }

    const uint32_t first_id = size32(phi_ids_);
    const Value merged = add_phis(like, type, phi_ids_);
    phis_.push_back(
        {position_.block, merged, {first_id, size32(phi_ids_) - first_id}, {size32(phi_sources_), size32(record) / 2}});
    for (size_t i = 1; i < record.size(); i += 2)
        phi_sources_.push_back({source_at(i), checked_block(record[i + 1])});
    return merged;
}

void FunctionReader::connect_phis() {
    if (phis_.empty())
        return;
    const auto by_block = [](const Phi& a, const Phi& b) { return a.block < b.block; };
    if (!std::is_sorted(phis_.begin(), phis_.end(), by_block))
        std::stable_sort(phis_.begin(), phis_.end(), by_block);

    // Each block gets a linked list of its incoming edges. Links count from 1, so that 0 ends a list.
    std::vector<uint32_t> first_incoming(last_blocks_.size());
    std::vector<std::pair<Incoming, uint32_t>> chains;
    chains.reserve(2 * last_blocks_.size());
    for (uint32_t block = 0; block < last_blocks_.size(); ++block) {
        for (const EdgeId edge : module_.edges_of(last_blocks_[block])) {
            uint32_t& first = first_incoming[number(module_.edges[edge].target) - second_block_ + 1];
            chains.push_back({{block, edge}, std::exchange(first, size32(chains) + 1)});
        }
    }

    std::vector<Incoming> incoming;
    for (auto first = phis_.begin(); first != phis_.end();) {
        const auto last = std::find_if(first, phis_.end(), [&](const Phi& phi) { return phi.block != first->block; });
        incoming.clear();
        for (uint32_t link = first_incoming[first->block]; link != 0; link = chains[link - 1].second)
            incoming.push_back(chains[link - 1].first);
        connect_block({first, last}, incoming);
        first = last;
    }
}

/// Moves the operands of a block's phis to its incoming edges. LLVM repeats a predecessor for each switch case that
/// leads to the block.
void FunctionReader::connect_block(std::span<const Phi> phis, std::span<const Incoming> incoming) {
    uint32_t count = 0;
    for (const Phi& phi : phis)
        count += phi.ids.count;
    const Slice list = module_.add_list(count);
    module_.blocks[target_block(phis[0].block)].phis = list;
    for (uint32_t i = 0; i < incoming.size(); ++i) {
        edge_indices_[incoming[i].block] = i;
        module_.edges[incoming[i].edge].arguments = module_.add_list(count);
    }

    uint32_t position = 0;
    std::vector<ValueId> carried;
    for (const Phi& phi : phis) {
        for (uint32_t i = 0; i < phi.ids.count; ++i)
            module_.list(list)[position + i] = phi_ids_[phi.ids.first + i];
        size_t connected = 0;
        for (const PhiSource& source : std::span(phi_sources_).subspan(phi.sources.first, phi.sources.count)) {
            const uint32_t index = edge_indices_[source.block];
            if (index >= incoming.size() || incoming[index].block != source.block)
                malformed("a phi names a block that does not lead to it");
            note_use(source.value, source.block);
            const Slice arguments = module_.edges[incoming[index].edge].arguments;
            connected += phi.ids.count != 0 && module_.item(arguments, position) == ValueId::none ? 1 : 0;
            if (phi.merged.kind == Kind::scalar) {
                const ValueId value = scalars_.get(values_[source.value], module_.type_of(phi.merged.id));
                module_.list(arguments)[position] = value;
                continue;
            }
            carried.clear();
            builder_.append_to(last_blocks_[source.block]);
            collect_carried(values_[source.value], phi.merged, carried);
            std::copy(carried.begin(), carried.end(), module_.list(arguments).begin() + position);
        }
        if (phi.ids.count != 0 && connected != incoming.size())
            malformed("a phi lacks an operand for a block that leads to it");
        position += phi.ids.count;
    }
}

} // namespace d3dspv::dxil
