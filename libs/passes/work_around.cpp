// What games count on although Direct3D does not promise it.
#include "passes/passes.h"
#include "passes/spread.h"
#include "vsir/rewrite.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

bool allows_non_uniform_indices(const Target& target) {
    for (uint32_t feature = D3DSPV_FEATURE_UNIFORM_BUFFER_NON_UNIFORM_INDEXING;
         feature <= D3DSPV_FEATURE_STORAGE_TEXEL_BUFFER_NON_UNIFORM_INDEXING; ++feature) {
        if (!target.allows(static_cast<Feature>(feature)))
            return false;
    }
    return target.features || target.version >= Vulkan::v1_2;
}

void mark_non_uniform(Module& module, Spread least) {
    for (const ValueId value : module.notable) {
        const OpInfo& op = info(module.values[value].op);
        if (op.subject == Immediate::resource && spread_of(module, module.operand(value, 0)) >= least)
            module.values[value].flags |= Flags::non_uniform;
        if (op.detail == Immediate::resource && spread_of(module, module.operand(value, 1)) >= least)
            module.values[value].flags |= Flags::non_uniform_sampler;
    }
}

bool is_shared_write(const Module& module, const Instruction& instruction) {
    return (instruction.op == Op::store_array || instruction.op == Op::atomic_array) &&
           module.arrays[ArrayId{instruction.subject()}].storage == Storage::shared;
}

void add_wave_barriers(Builder& builder) {
    Module& module = builder.module();
    for (const BlockId block : module.layout) {
        for (const ValueId value : module.instructions(block)) {
            const ValueId next = module.values[value].next;
            // A run of writes needs only one.
            if (is_shared_write(module, module.values[value]) && !is_shared_write(module, module.values[next])) {
                builder.insert_after(block, value);
                builder.emit(Op::barrier, no_type, {}, Barrier::wait_for_wave | Barrier::shared_memory);
            }
        }
    }
}

/// The threads take the elements in turn.
void zero_shared_memory(Builder& builder) {
    Module& module = builder.module();
    const auto [x, y, z] = module.properties.group_size;
    builder.insert_after(BlockId::entry, ValueId::none);
    for (const ArrayId id : module.arrays.ids()) {
        const Array& array = module.arrays[id];
        for (uint32_t first = 0; array.storage == Storage::shared && first < array.length; first += x * y * z) {
            const ValueId thread =
                builder.reuse_or_emit(Op::load_system, u32, {}, number(SystemValue::thread_index_in_group));
            const ValueId index = builder.add(thread, first);
            const ValueId inside = builder.binary(Op::umin, index, builder.uint(array.length - 1));
            builder.emit(Op::store_array, no_type, {inside, builder.constant(array.element, 0)}, number(id));
        }
    }
    if (builder.position() != ValueId::none)
        builder.emit(Op::barrier, no_type, {}, Barrier::wait_for_group | Barrier::shared_memory);
}

/// To Vulkan, an image with one sample is not multisampled. It has a level in place of the sample.
void make_single_samples_plain(Module& module) {
    if (std::none_of(module.resources.begin(), module.resources.end(),
                     [](const Resource& view) { return view.has_one_sample; }))
        return;
    Builder builder(module);
    const ValueId first_level = builder.uint(0);
    rewrite(builder, [&](ValueId value) {
        const Instruction access = module.values[value];
        if (info(access.op).subject != Immediate::resource ||
            !module.resources[ResourceId{access.subject()}].has_one_sample)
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

void work_around(Module& module, const Options& options) {
    if (module.is_lowered)
        return;
    for (Array& array : module.arrays)
        array.starts_as_zero = array.storage == Storage::local && !options.has(D3DSPV_WORKAROUND_NO_ZEROED_ARRAYS);

    if (std::any_of(module.resources.begin(), module.resources.end(),
                    [](const Resource& range) { return range.is_array(); })) {
        if (options.has(D3DSPV_WORKAROUND_ALL_NON_UNIFORM))
            mark_non_uniform(module, Spread::unknown);
        else if (!options.has(D3DSPV_WORKAROUND_NO_GUESSED_NON_UNIFORM) && allows_non_uniform_indices(options.target))
            mark_non_uniform(module, Spread::divergent);
    }
    if (options.has(D3DSPV_WORKAROUND_PLAIN_SINGLE_SAMPLES))
        make_single_samples_plain(module);
    if (!options.has(D3DSPV_WORKAROUND_WAVE_BARRIERS) && !options.has(D3DSPV_WORKAROUND_ZERO_GROUP_SHARED))
        return;
    Builder builder(module);
    if (options.has(D3DSPV_WORKAROUND_WAVE_BARRIERS))
        add_wave_barriers(builder);
    if (options.has(D3DSPV_WORKAROUND_ZERO_GROUP_SHARED))
        zero_shared_memory(builder);
}

} // namespace d3dspv::passes
