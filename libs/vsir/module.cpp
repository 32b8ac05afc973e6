#include "vsir/module.h"

#include "base/limits.h"
#include "vsir/validator.h"

#include <algorithm>
#include <bit>

namespace d3dspv::vsir {

constexpr uint32_t first_constant_table_size = 128;

void sort_cases(std::span<SwitchCase> cases) {
    std::sort(cases.begin(), cases.end(), [](const SwitchCase& a, const SwitchCase& b) { return a.label < b.label; });
    for (size_t i = 1; i < cases.size(); ++i) {
        if (cases[i].label == cases[i - 1].label)
            malformed("the switch has case {} twice", cases[i].label);
    }
}

Module::Module() : constant_table(first_constant_table_size) {
    values.add({}); // ValueId::none
}

void Module::reserve(size_t value_count, size_t operand_count) {
    // glibc keeps freed memory up to twice the largest block that it has seen, and returns the rest to the system.
    // Making one block as large as all the others therefore spares the next translation a page fault for each 4 KiB.
    constexpr size_t headroom = 4;
    constexpr size_t largest_kept = (size_t{16} << 20) / sizeof(Instruction);
    values.reserve(std::max(value_count, std::min(headroom * value_count, largest_kept)));
    operand_pool.reserve(operand_count);
    non_arithmetic.reserve(value_count / 4);
    if (constant_count == 0)
        constant_table.resize(std::bit_ceil(std::max(constant_table.size(), static_cast<uint32_t>(value_count / 8))));
}

void Module::add_origin(uint32_t offset) {
    if (!origins.empty() && origins.back().first_value == values.size())
        origins.pop_back();
    origins.push_back({values.size(), offset});
}

uint32_t Module::origin_at(ValueId value) const {
    const auto after = std::partition_point(origins.begin(), origins.end(),
                                            [&](const Origin& each) { return each.first_value <= number(value); });
    return after == origins.begin() ? Origin::none : after[-1].offset;
}

uint32_t Module::origin_near(ValueId value) const {
    constexpr uint32_t most_steps = 8;
    for (uint32_t step = 0; step < most_steps && value != ValueId::none; ++step, value = values[value].next) {
        if (const uint32_t offset = origin_at(value); offset != Origin::none)
            return offset;
    }
    return Origin::none;
}

void Module::name_varying(VaryingId id, std::string name) {
    varying_names.push_back(std::move(name));
    varyings[id].name = size32(varying_names);
}

ResourceId Module::add_resource(const Resource& resource) {
    limits::resources.check(resources.size() + 1);
    check_resource(resource, properties.stage);
    return resources.add(resource);
}

ResourceId Module::share_resource(const Resource& resource) {
    for (uint32_t index = resources.size(); index-- > 0;) {
        if (resources[ResourceId{index}] == resource)
            return ResourceId{index};
    }
    return add_resource(resource);
}

BindingId Module::add_binding(const Binding& binding) {
    limits::resources.check(bindings.size() + 1);
    return bindings.add(binding);
}

BindingId Module::share_binding(const Binding& binding) {
    constexpr uint32_t longest_scan = 64;
    if (bindings.size() <= longest_scan) {
        for (uint32_t index = bindings.size(); index-- > 0;) {
            if (bindings[BindingId{index}] == binding)
                return BindingId{index};
        }
        return add_binding(binding);
    }
    const auto key_of = [](const Binding& each) {
        const uint32_t kind =
            uint32_t{number(each.role)} << 16 | uint32_t{number(each.kind)} << 8 | uint32_t{each.is_heap};
        return std::array{number(each.resource), each.binding, each.set, kind};
    };
    for (; indexed_binding_count < bindings.size(); ++indexed_binding_count) {
        const BindingId id{indexed_binding_count};
        if (!bindings[id].is_for_register() || bindings[id].kind == BindingKind::combined_sampler)
            shared_bindings[key_of(bindings[id])] = id;
    }
    const auto found = shared_bindings.find(key_of(binding));
    return found != shared_bindings.end() && bindings[found->second] == binding ? found->second : add_binding(binding);
}

Resource Module::view_of(const Binding& binding) const {
    Resource view{.register_class = RegisterClass::srv, .kind = ResourceKind::raw_buffer, .is_heap = binding.is_heap};
    if (binding.role == Role::view) {
        view = resources[binding.resource];
    } else if (binding.role == Role::counter) {
        const Resource& buffer = resources[binding.resource];
        view.register_class = RegisterClass::uav;
        view.space = buffer.space;
        view.first_register = buffer.first_register;
        view.is_rasterizer_ordered = buffer.is_rasterizer_ordered;
    } else if (binding.role == Role::faults) {
        view.register_class = RegisterClass::uav;
    } else if (binding.role == Role::state) {
        view = {.register_class = RegisterClass::cbv, .kind = ResourceKind::constant_buffer};
    }
    view.count = binding.count;
    return view;
}

VaryingId Module::add_varying(const Varying& varying) {
    limits::varyings.check(varyings.size() + 1);
    return varyings.add(varying);
}

ArrayId Module::add_array(Storage storage, Type element, uint64_t length) {
    limits::arrays.check(arrays.size() + 1);
    limits::array_length.check(length);
    if (storage == Storage::shared && !properties.has_group())
        malformed("only a compute, amplification or mesh shader can have groupshared memory");
    // SPIR-V has no empty arrays.
    return arrays.add({storage, element, std::max(1U, static_cast<uint32_t>(length))});
}

BlockId Module::add_block() {
    limits::blocks.check(blocks.size() + 1);
    return blocks.add({});
}

BlockId Module::split_block(BlockId block, ValueId last_kept) {
    const BlockId rest = add_block();
    Block& before = blocks[block];
    const ValueId first = std::exchange(last_kept == ValueId::none ? before.first : values[last_kept].next, {});
    const ValueId last = std::exchange(before.last, last_kept);
    blocks[rest] = {.first = first,
                    .last = first == ValueId::none ? ValueId::none : last,
                    .terminator = std::exchange(before.terminator, {}),
                    .merge = std::exchange(before.merge, BlockId::none)};
    return rest;
}

void Module::join_blocks(BlockId block, BlockId next) {
    const Block rest = std::exchange(blocks[next], {});
    Block& joined = blocks[block];
    joined.terminator = rest.terminator;
    joined.merge = rest.merge;
    if (rest.first == ValueId::none)
        return;
    (joined.first == ValueId::none ? joined.first : values[joined.last].next) = rest.first;
    joined.last = rest.last;
}

ValueId Module::add_phi(Type type) {
    limits::values.check(values.size() + 1);
    return values.add({Op::phi, type});
}

Slice Module::add_list(uint32_t count) {
    const Slice slice{size32(operand_pool), count};
    limits::operands.check(uint64_t{operand_pool.size()} + count);
    operand_pool.resize(operand_pool.size() + count);
    return slice;
}

Slice Module::add_list(std::span<const ValueId> items) {
    const Slice slice{size32(operand_pool), size32(items)};
    limits::operands.check(uint64_t{operand_pool.size()} + slice.count);
    ValueId* stored = operand_pool.extend(slice.count);
    for (const ValueId item : items)
        *stored++ = item;
    return slice;
}

Slice Module::copy_list(Slice source, uint32_t extra) {
    const Slice slice = add_list(source.count + extra);
    std::copy_n(list(source).begin(), source.count, list(slice).begin());
    return slice;
}

Slice Module::add_phis_like(Slice phis) {
    const Slice copies = add_list(phis.count);
    for (uint32_t i = 0; i < phis.count; ++i)
        list(copies)[i] = add_phi(type_of(item(phis, i)));
    return copies;
}

void Module::forget_structure() {
    form = Form::unstructured;
    for (Block& block : blocks)
        block.merge = block.continue_target = BlockId::none;
}

EdgeId Module::set_jump(BlockId block, Edge edge) {
    blocks[block].terminator = {.exit = Exit::jump, .edges = {edges.size(), 1}};
    return edges.add(edge);
}

EdgeId Module::set_branch(BlockId block, ValueId condition, Edge if_true, Edge if_false) {
    blocks[block].terminator = {.exit = Exit::branch, .condition = condition, .edges = {edges.size(), 2}};
    const EdgeId first = edges.add(if_true);
    edges.add(if_false);
    return first;
}

EdgeId Module::set_switch(BlockId block, ValueId selector, std::span<const Edge> targets,
                          std::span<const SwitchCase> labels) {
    const IdRange<EdgeId> range{edges.size(), size32(targets)};
    blocks[block].terminator = {
        .exit = Exit::switch_, .condition = selector, .edges = range, .cases = {size32(case_pool), size32(labels)}};
    for (const Edge& edge : targets)
        edges.add(edge);
    case_pool.insert(case_pool.end(), labels.begin(), labels.end());
    return range[0];
}

} // namespace d3dspv::vsir
