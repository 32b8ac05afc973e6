// Chooses how each local array is declared, and how it comes to read as zero before it is written.
#include "passes/filling_loop.h"
#include "passes/passes.h"
#include "vsir/rewrite.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Mesa keeps an indexed array of up to 256 bytes in registers, and turns each access into a select or a branch for
/// each element. Past a few elements, memory is far cheaper.
constexpr uint32_t most_bytes_in_registers = 256;
constexpr uint32_t most_selected_elements = 16;

bool is_local_variable(const Array& array) {
    return array.storage == Storage::local && !array.element.is_matrix();
}

struct LocalArrayUse {
    bool has_computed_index = false;
    bool has_guarded_store = false;
    uint32_t store_count = 0;
    /// The block of the first store, and the elements that it stores at constant indices before any load.
    BlockId first_block = BlockId::none;
    std::vector<bool> is_stored_first;
    /// The block after a loop that has stored every element, and the blocks that load.
    BlockId after_filling = BlockId::none;
    std::vector<BlockId> loading_blocks;
    /// If the array is zeroed as it is used, this TEMP holds the number of elements that have a value.
    TempId filled_count = TempId::none;

    bool is_written_before_read(const FlowGraph& graph) const {
        const auto dominates_loads = [&](BlockId block) {
            return block != BlockId::none &&
                   std::ranges::all_of(loading_blocks, [&](BlockId load) { return graph.dominates(block, load); });
        };
        return dominates_loads(after_filling) ||
               (dominates_loads(first_block) && std::ranges::find(is_stored_first, false) == is_stored_first.end());
    }
};

class LocalArrays {
public:
    explicit LocalArrays(Module& module)
        : module_(module), builder_(module), facts_(module), uses_(module.arrays.size()) {}

    void run() {
        find_uses();
        bool fills_as_used = false;
        for (const ArrayId id : module_.arrays.ids()) {
            if (is_local_variable(module_.arrays[id]))
                shape(id, module_.arrays[id], uses_[id]);
            fills_as_used = fills_as_used || uses_[id].filled_count != TempId::none;
        }
        if (fills_as_used)
            fill_as_used();
    }

private:
    void find_uses() {
        for (const BlockId block : facts_.graph().order()) {
            for (const ValueId value : module_.instructions(block)) {
                const Instruction& access = module_.values[value];
                if (family_of(access.op) == Family::array &&
                    is_local_variable(module_.arrays[ArrayId{access.subject()}]))
                    note_access(block, value);
            }
        }
    }

    void note_access(BlockId block, ValueId value) {
        const Instruction& access = module_.values[value];
        const ArrayId id{access.subject()};
        LocalArrayUse& use = uses_[id];
        const std::optional<uint64_t> index = known_bits(module_, module_.operand(value, 0));
        use.has_computed_index = use.has_computed_index || !index;
        if (access.op == Op::load_array) {
            use.loading_blocks.push_back(block);
            return;
        }
        use.has_guarded_store = use.has_guarded_store || (access.flags & Flags::guarded);
        if (use.after_filling == BlockId::none && !(access.flags & Flags::guarded))
            use.after_filling =
                block_after_filling(module_, facts_, block, module_.operand(value, 0), module_.arrays[id].length);
        if (use.store_count++ == 0) {
            use.first_block = block;
            use.is_stored_first.resize(module_.arrays[id].length);
        }
        if (block == use.first_block && use.loading_blocks.empty() && !(access.flags & Flags::guarded) && index &&
            *index < use.is_stored_first.size())
            use.is_stored_first[static_cast<size_t>(*index)] = true;
    }

    /// A static array has initial values. They are dropped if nothing can read them, or if zeroing does the same.
    void simplify_start(Array& array, const LocalArrayUse& use) {
        const auto is_zero = [&](ValueId value) { return is_all(module_, value, 0); };
        if (use.is_written_before_read(facts_.graph())) {
            array.initial.clear();
            array.starts_as_zero = false;
        } else if (!array.initial.empty()) {
            array.starts_as_zero = std::all_of(array.initial.begin(), array.initial.end(), is_zero);
            if (array.starts_as_zero)
                array.initial.clear();
        }
    }

    void shape(ArrayId id, Array& array, LocalArrayUse& use) {
        // Filling as the array is used costs about as many instructions for each store as zeroing this many elements.
        constexpr uint32_t elements_per_store = 16;
        constexpr uint32_t least_filled_as_used = 64;
        simplify_start(array, use);
        if (!use.has_computed_index || array.length <= most_selected_elements)
            return;
        const uint32_t register_length = most_bytes_in_registers / (array.element.bytes() * array.element.count());
        array.padding = std::max(array.length, register_length) + 1 - array.length;
        if (!std::exchange(array.starts_as_zero, false))
            return;

        builder_.insert_after(BlockId::entry, ValueId::none);
        if (array.length >= least_filled_as_used && array.length / elements_per_store >= use.store_count &&
            !use.has_guarded_store) {
            use.filled_count = module_.temps.add({u32});
            builder_.store_temp(use.filled_count, builder_.uint(0));
        } else if (array.length < register_length) {
            for (uint32_t i = 0; i < array.length; ++i)
                store_zero(id, builder_.uint(i));
        } else {
            array.starts_as_zero = true;
        }
    }

    void store_zero(ArrayId id, ValueId index) {
        builder_.emit(Op::store_array, no_type, {index, builder_.constant(module_.arrays[id].element, 0)}, number(id),
                      Flags::in_range);
    }

    TempId filled_count_for(ValueId value, Op op) const {
        const Instruction& access = module_.values[value];
        return access.op == op ? uses_[ArrayId{access.subject()}].filled_count : TempId::none;
    }

    /// A load past the filled elements gives zero, and a store past them first zeroes the gap. A stack never has one.
    void fill_as_used() {
        rewrite(builder_, [&](ValueId value) {
            const TempId count = filled_count_for(value, Op::load_array);
            return count == TempId::none ? value : load_if_filled(value, count);
        });
        module_.forget_structure();
        for (BlockId block : std::exchange(module_.layout, {})) {
            module_.layout.push_back(block);
            ValueId previous = ValueId::none;
            for (const ValueId value : module_.instructions(block)) {
                if (const TempId count = filled_count_for(value, Op::store_array); count != TempId::none)
                    block = fill_gap(block, previous, value, count);
                previous = value;
            }
        }
    }

    ValueId load_if_filled(ValueId load, TempId count) {
        const Instruction access = module_.values[load];
        const ValueId index = module_.operand(load, 0);
        const ValueId is_filled = builder_.compare(Op::ult, index, builder_.load_temp(count));
        const ValueId safe_index = builder_.select(is_filled, index, builder_.uint(0));
        const ValueId loaded =
            builder_.emit(Op::load_array, access.type, {safe_index}, access.immediate, Flags::in_range);
        return builder_.select(builder_.splat(is_filled, access.type.count()), loaded,
                               builder_.constant(access.type, 0));
    }

    /// Inserts a loop before a store. Returns the block that then holds the store.
    BlockId fill_gap(BlockId block, ValueId previous, ValueId store, TempId count) {
        const ArrayId id{module_.values[store].subject()};
        const BlockId header = module_.layout.emplace_back(module_.add_block());
        const BlockId body = module_.layout.emplace_back(module_.add_block());
        const BlockId rest = module_.layout.emplace_back(module_.split_block(block, previous));
        builder_.append_to(block);
        // An index out of bounds goes to the padding, which the count never covers.
        const ValueId length = builder_.uint(module_.arrays[id].length);
        const ValueId index = builder_.binary(Op::umin, module_.operand(store, 0), length);
        module_.operands(store)[0] = index;
        module_.values[store].flags |= Flags::in_range;
        module_.set_jump(block, {header});

        builder_.append_to(header);
        const ValueId filled = builder_.load_temp(count);
        module_.set_branch(header, builder_.compare(Op::ult, filled, index), {body}, {rest});
        builder_.append_to(body);
        store_zero(id, filled);
        builder_.store_temp(count, builder_.add(filled, 1));
        module_.set_jump(body, {header});

        builder_.insert_after(rest, ValueId::none);
        const ValueId end = builder_.binary(Op::umin, builder_.add(index, 1), length);
        builder_.store_temp(count, builder_.binary(Op::umax, filled, end));
        return rest;
    }

    Module& module_;
    Builder builder_;
    FlowFacts facts_;
    IdVector<ArrayId, LocalArrayUse> uses_;
};

} // namespace

void shape_local_arrays(Module& module) {
    if (std::any_of(module.arrays.begin(), module.arrays.end(), is_local_variable))
        LocalArrays(module).run();
}

} // namespace d3dspv::passes
