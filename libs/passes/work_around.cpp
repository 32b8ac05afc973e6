// Emulates behaviour that games rely on although Direct3D does not promise it.
#include "passes/passes.h"
#include "vsir/rewrite.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

bool is_shared_write(const Module& module, const Instruction& instruction) {
    return (instruction.op == Op::store_array || instruction.op == Op::atomic_array) &&
           module.arrays[ArrayId{instruction.subject()}].storage == Storage::shared;
}

void add_wave_barriers(Builder& builder) {
    Module& module = builder.module();
    for (const BlockId block : module.layout) {
        for (const ValueId value : module.instructions(block)) {
            const ValueId next = module.values[value].next;
            // Consecutive writes need only one barrier, after the last.
            if (is_shared_write(module, module.values[value]) && !is_shared_write(module, module.values[next])) {
                builder.insert_after(block, value);
                builder.emit(Op::barrier, no_type, {}, Barrier::wait_for_wave | Barrier::shared_memory);
            }
        }
    }
}

/// Ends the builder's block with a loop in which the threads share the work of zeroing an array. The builder continues
/// after the loop.
void zero_array(Builder& builder, ArrayId id) {
    Module& module = builder.module();
    const Array& array = module.arrays[id];
    const auto [x, y, z] = module.properties.group_size;
    const auto add_block = [&] { return module.layout.emplace_back(module.add_block()); };
    const BlockId header = add_block();
    const BlockId body = add_block();
    const BlockId latch = add_block();
    const BlockId merge = add_block();
    if (module.form == Form::structured) {
        module.blocks[header].merge = merge;
        module.blocks[header].continue_target = latch;
    }
    const ValueId first = module.add_phi(u32);
    module.blocks[header].phis = module.add_list(std::array{first});
    module.set_jump(builder.block(), {header, module.add_list(std::array{builder.uint(0)})});
    module.set_jump(header, {body});

    builder.append_to(body);
    const ValueId thread = builder.emit(Op::load_system, u32, {}, number(SystemValue::thread_index_in_group));
    const ValueId index = builder.add(thread, first);
    const ValueId inside = builder.binary(Op::umin, index, builder.uint(array.length - 1));
    builder.emit(Op::store_array, no_type, {inside, builder.constant(array.element, 0)}, number(id));
    const ValueId next = builder.add(first, x * y * z);
    module.set_branch(body, builder.compare(Op::ult, next, builder.uint(array.length)), {latch}, {merge});
    module.set_jump(latch, {header, module.add_list(std::array{next})});
    builder.append_to(merge);
}

void zero_shared_memory(Builder& builder) {
    Module& module = builder.module();
    const auto is_shared = [](const Array& array) { return array.storage == Storage::shared; };
    if (std::none_of(module.arrays.begin(), module.arrays.end(), is_shared))
        return;
    // The loops go before the shader's own code, so that code moves out of the entry block.
    const Block start = std::exchange(module.blocks[BlockId::entry], {});
    const std::vector<BlockId> own_layout = std::exchange(module.layout, {BlockId::entry});
    builder.append_to(BlockId::entry);
    for (const ArrayId id : module.arrays.ids()) {
        if (is_shared(module.arrays[id]))
            zero_array(builder, id);
    }
    module.blocks[builder.block()] = start;
    module.layout.insert(module.layout.end(), own_layout.begin() + 1, own_layout.end());
    builder.emit(Op::barrier, no_type, {}, Barrier::wait_for_group | Barrier::shared_memory);
}

/// In Vulkan an image with one sample is not multisampled, so its accesses take a mip level instead of a sample index.
void unwrap_single_samples(Module& module) {
    if (std::none_of(module.resources.begin(), module.resources.end(),
                     [](const Resource& view) { return view.has_one_sample; }))
        return;
    Builder builder(module);
    const ValueId first_level = builder.uint(0);
    rewrite(builder, [&](ValueId value) {
        const Instruction access = module.values[value];
        if (!accesses_resource(access.op) || !module.resources[ResourceId{access.subject()}].has_one_sample)
            return value;
        if (access.op == Op::load_texel || access.op == Op::dimensions)
            module.operands(value).back() = first_level;
        return access.op == Op::sample_count ? builder.uint(1) : value;
    });
    for (Resource& view : module.resources) {
        if (std::exchange(view.has_one_sample, false))
            view.kind = view.has_layers() ? ResourceKind::texture_2d_array : ResourceKind::texture_2d;
    }
}

} // namespace

void work_around(Module& module, const Workarounds& workarounds) {
    for (Array& array : module.arrays)
        array.starts_as_zero = array.storage == Storage::local && workarounds.zeroes_local_arrays;

    if (workarounds.unwraps_single_samples)
        unwrap_single_samples(module);
    if (!workarounds.adds_wave_barriers && !workarounds.zeroes_shared_memory)
        return;
    Builder builder(module);
    if (workarounds.adds_wave_barriers)
        add_wave_barriers(builder);
    if (workarounds.zeroes_shared_memory)
        zero_shared_memory(builder);
}

} // namespace d3dspv::passes
