#include "passes/passes.h"
#include "passes/placement.h"
#include "passes/report_indices.h"
#include "passes/root_data.h"
#include "passes/view_bounds.h"
#include "vsir/names.h"
#include "vsir/rewrite.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Whether the descriptor index comes from the shader record, which may differ between the lanes of a wave.
bool varies_by_record(const Access& access) {
    return access.mapping && access.mapping->has_table_offset && access.mapping->root_data == RootData::shader_record;
}

bool clamps_indices(const Options& options) {
    return options.workarounds.clamps_descriptor_indices || options.instrumentation.checks_indices;
}

class Binder {
public:
    Binder(Module& module, const Options& options, const BindingLookup* lookup,
           IdVector<ResourceId, Placement> placements)
        : module_(module), builder_(module), options_(options), map_(options.bindings ? &*options.bindings : nullptr),
          lookup_(lookup), placements_(std::move(placements)) {}

    void run() {
        rewrite(builder_, [&](ValueId value) {
            const Op op = module_.values[value].op;
            current_ = value;
            if (op == Op::increment_counter || op == Op::decrement_counter)
                return bind_counter(value);
            if (op == Op::load_hit_record)
                return bind_hit_record(value);
            return accesses_resource(op) ? bind_access(value) : value;
        });
    }

private:
    ValueId load_root(const Mapping& mapping, uint32_t offset, uint32_t count) {
        StateBuffer buffer{mapping.root_data == RootData::shader_record ? BindingKind::shader_record
                                                                        : BindingKind::push_constants};
        if (mapping.root_data == RootData::uniform_buffer)
            buffer = {BindingKind::descriptor, map_->root_set, map_->root_binding};
        if (buffer.kind == BindingKind::shader_record && !module_.properties.traces_rays())
            fail(Fault::invalid_argument,
                 "a mapping's root data is in the shader record, which a {} shader does not have",
                 name_of(module_.properties.stage));
        return load_state(builder_, buffer, mapping.root_offset + offset, count);
    }

    /// Returns the new first operand of an access: an index into the binding, or an address.
    ValueId locate(const Access& access, ValueId index) {
        if (!access.mapping)
            return index == ValueId::none ? index
                                          : clamp_element(access, index, module_.bindings[access.binding].count);
        const Mapping& mapping = *access.mapping;
        if (mapping.kind == MappingKind::root_address)
            return load_root(mapping, 0, 2);
        if (mapping.kind == MappingKind::descriptors && !module_.bindings[access.binding].is_array())
            return ValueId::none;
        ValueId element = builder_.add(index == ValueId::none ? builder_.uint(0) : index, access.first_element);
        if (mapping.has_table_offset)
            element = builder_.add(element, builder_.divide(load_root(mapping, 0, 1), 1U << mapping.table_shift));
        element = clamp_element(access, element, mapping.descriptor_count);
        if (mapping.kind == MappingKind::descriptors)
            return element;
        const ValueId table = mapping.has_indirect_table
                                  ? load_state(builder_, {BindingKind::descriptor, mapping.set, mapping.binding}, 0, 2)
                                  : ValueId::none;
        const ValueId entry = builder_.add(builder_.multiply(element, mapping.entry_stride), mapping.entry_offset);
        return builder_.reuse_or_emit(Op::load_table_entry, u32x2, {table, entry}, number(access.addresses));
    }

    /// `count` is the length of the binding, which may be unbounded.
    ValueId clamp_element(const Access& access, ValueId element, uint32_t count) {
        if (!clamps_indices(options_))
            return element;
        const Resource view = module_.view_of(module_.bindings[access.binding]);
        const uint32_t bound =
            view.kind == ResourceKind::sampler ? D3DSPV_PARAMETER_LAST_SAMPLER : D3DSPV_PARAMETER_LAST_DESCRIPTOR;
        ParameterValues parameters(builder_, options_.parameters);
        const bool is_unbounded = count == Resource::unbounded;
        if (is_unbounded && !parameters.is_given(bound))
            return element;
        const ValueId last = is_unbounded ? parameters.word(bound) : builder_.uint(count - 1);
        // An automatic binding is as long as the declared array, which `report-indices` has checked.
        if (options_.instrumentation.checks_indices && (access.mapping || is_unbounded))
            report_index(builder_, current_, view, element, last);
        return builder_.reuse_or_emit(Op::umin, u32, {element, last});
    }

    ValueId bind_counter(ValueId value) {
        const Instruction instruction = module_.values[value];
        const Access& counter = placements_[ResourceId{instruction.subject()}].counter;
        const bool increments = instruction.op == Op::increment_counter;
        const ValueId step = builder_.uint(increments ? 1 : 0xffffffff);
        const ValueId place = locate(counter, module_.operand(value, 0));
        const uint32_t immediate = pack_immediate(counter.binding, Atomic::add);
        const uint32_t word = counter.mapping ? counter.mapping->counter_word : 0;
        if (!module_.bindings[counter.binding].is_address()) {
            const ValueId offset = builder_.uint(4 * word);
            const ValueId old =
                builder_.emit(Op::atomic_buffer, u32, {place, ValueId::none, offset, step, ValueId::none}, immediate,
                              varies_by_record(counter) ? Flags::non_uniform : instruction.flags);
            return increments ? old : builder_.add(old, step);
        }
        // A null descriptor is harmless, but a null address faults.
        const ValueId zero = builder_.uint(0);
        const ValueId low = builder_.extract(place, 0);
        const ValueId exists =
            builder_.compare(Op::ine, builder_.binary(Op::bit_or, low, builder_.extract(place, 1)), zero);
        const ValueId old = builder_.emit_guarded(exists, Op::atomic_element, u32,
                                                  {place, builder_.uint(word), step, ValueId::none}, immediate);
        return increments ? old : builder_.select(exists, builder_.add(old, step), zero);
    }

    ValueId bind_hit_record(ValueId value) {
        const BindingId record = module_.share_binding({.role = Role::hit_record, .kind = BindingKind::address});
        module_.values[value].op = Op::load_element;
        module_.values[value].immediate = number(record);
        return value;
    }

    /// Push constants may only be indexed uniformly, so a row with a computed index is selected from all the rows.
    ValueId load_root_constants(const Mapping& mapping, ValueId row) {
        const auto load_row = [&](uint64_t index) {
            if ((index + 1) * Resource::row_size <= mapping.root_size)
                return load_root(mapping, static_cast<uint32_t>(index) * Resource::row_size, 4);
            std::array<ValueId, 4> words{};
            for (uint32_t i = 0; i < 4; ++i) {
                const uint64_t offset = index * Resource::row_size + 4 * i;
                words[i] = offset < mapping.root_size ? load_root(mapping, static_cast<uint32_t>(offset), 1)
                                                      : builder_.uint(0);
            }
            return builder_.construct(words);
        };
        if (const auto index = known_bits(module_, row))
            return load_row(*index);
        ValueId chosen = builder_.constant(u32x4, 0);
        for (uint32_t index = 0; index * Resource::row_size < mapping.root_size; ++index) {
            const ValueId is_meant = builder_.splat(builder_.compare(Op::ieq, row, builder_.uint(index)), 4);
            chosen = builder_.select(is_meant, load_row(index), chosen);
        }
        return chosen;
    }

    bool bind_combined(ValueId value) {
        const Instruction instruction = module_.values[value];
        const bool samples = info(instruction.op).detail == Immediate::resource;
        const ResourceId texture{instruction.subject()};
        const CombinedSampler* pair = lookup_->find_combined(
            module_.resources[texture], samples ? &module_.resources[ResourceId{instruction.detail()}] : nullptr);
        if (!pair)
            return false;
        const BindingId id = module_.share_binding(
            {.kind = BindingKind::combined_sampler, .resource = texture, .set = pair->set, .binding = pair->binding});
        module_.values[value].immediate = samples ? pack_immediate(id, id) : number(id);
        return true;
    }

    ValueId bind_access(ValueId value) {
        if (lookup_ && bind_combined(value))
            return value;
        const Instruction instruction = module_.values[value];
        const Access& access = placements_[ResourceId{instruction.subject()}].view;
        static const Mapping automatic;
        const Mapping& mapping = access.mapping ? *access.mapping : automatic;
        const Binding binding = module_.bindings[access.binding];
        const Resource& resource = module_.resources[binding.resource];
        if (mapping.kind == MappingKind::root_constants)
            return builder_.bitcast(instruction.type, load_root_constants(mapping, module_.operand(value, 1)));
        // The size of a buffer at an address is unknown, so it reads as zero.
        if (binding.is_address() && instruction.op == Op::buffer_size)
            return builder_.uint(0);

        const auto change = [&](uint32_t index, auto change_operand) {
            const ValueId changed = change_operand(module_.operand(value, index));
            module_.operands(value)[index] = changed;
        };
        change(0, [&](ValueId index) { return locate(access, index); });
        module_.values[value].flags |= varies_by_record(access) ? Flags::non_uniform : uint8_t{0};
        if (info(instruction.op).detail == Immediate::resource) {
            const Access& sampler = placements_[ResourceId{instruction.detail()}].view;
            change(1, [&](ValueId index) { return locate(sampler, index); });
            module_.values[value].flags |= varies_by_record(sampler) ? Flags::non_uniform_sampler : uint8_t{0};
        }
        if (mapping.clamps_rows && instruction.op == Op::load_constant) {
            const ValueId last =
                builder_.uint(std::max(1U, (resource.size + Resource::row_size - 1) / Resource::row_size) - 1);
            change(1, [&](ValueId row) { return builder_.reuse_or_emit(Op::umin, u32, {row, last}); });
        }
        if (mapping.clamps_reference && (instruction.op == Op::sample || instruction.op == Op::gather) &&
            module_.operand(value, SampleOperand::reference) != ValueId::none)
            change(SampleOperand::reference, [&](ValueId reference) { return builder_.saturate(reference); });
        if (!binding.has_offsets() || resource.kind != ResourceKind::typed_buffer)
            return value;

        const ViewBounds view(builder_, binding, module_.operand(value, 0));
        if (instruction.op == Op::image_size)
            return view.length();
        if (instruction.op == Op::dimensions)
            return builder_.construct({view.length(), builder_.uint(0), builder_.uint(0), builder_.uint(1)});
        change(1, [&](ValueId texel) { return view.locate(texel, 1); });
        return value;
    }

    Module& module_;
    Builder builder_;
    const Options& options_;
    const BindingMap* map_;
    const BindingLookup* lookup_;
    IdVector<ResourceId, Placement> placements_;
    /// The instruction that is being rewritten.
    ValueId current_ = ValueId::none;
};

/// Whether the accesses need no change, because the binding numbers its descriptors as the range does.
bool is_direct(const Module& module, ResourceId id, const Access& access) {
    const Mapping* mapping = access.mapping;
    return !mapping || (mapping->kind == MappingKind::descriptors && !mapping->has_table_offset && !mapping->offsets &&
                        !mapping->clamps_rows && !mapping->clamps_reference && access.first_element == 0 &&
                        module.resources[id].is_array() == module.bindings[access.binding].is_array());
}

} // namespace

void bind(Module& module, const Options& options) {
    const auto uses = find_uses(module);
    std::optional<BindingLookup> of_map;
    const BindingLookup* lookup = options.bindings ? &of_map.emplace(*options.bindings, module) : nullptr;
    IdVector<ResourceId, Placement> placements = place_resources(module, options, lookup, uses);
    // A resource's binding has the same number as the resource, so most accesses need no change.
    bool changes_code = stages::tracing.contains(module.properties.stage) || clamps_indices(options) ||
                        (options.bindings && !options.bindings->combined_samplers.empty());
    for (const ResourceId id : uses.ids())
        changes_code = changes_code || uses[id].has_counter || !is_direct(module, id, placements[id].view);
    if (changes_code)
        Binder(module, options, lookup, std::move(placements)).run();
}

} // namespace d3dspv::passes
