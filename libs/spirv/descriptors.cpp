#include "spirv/descriptors.h"

#include "spirv/bindings.h"
#include "spirv/image_type.h"

#include <algorithm>

namespace d3dspv::spirv {
namespace {

using spv::Decoration;
using spv::Op;
using spv::StorageClass;
using vsir::Backing;
using vsir::Resource;
using vsir::ResourceId;
using vsir::ResourceKind;
using vsir::Type;

/// The features for a dynamic and for a non-uniform index.
std::pair<Feature, Feature> indexing_features(d3dspv_descriptor_type type) {
    switch (type) {
    case D3DSPV_DESCRIPTOR_UNIFORM_BUFFER:
        return {D3DSPV_FEATURE_UNIFORM_BUFFER_DYNAMIC_INDEXING, D3DSPV_FEATURE_UNIFORM_BUFFER_NON_UNIFORM_INDEXING};
    case D3DSPV_DESCRIPTOR_STORAGE_BUFFER:
        return {D3DSPV_FEATURE_STORAGE_BUFFER_DYNAMIC_INDEXING, D3DSPV_FEATURE_STORAGE_BUFFER_NON_UNIFORM_INDEXING};
    case D3DSPV_DESCRIPTOR_STORAGE_IMAGE:
        return {D3DSPV_FEATURE_STORAGE_IMAGE_DYNAMIC_INDEXING, D3DSPV_FEATURE_STORAGE_IMAGE_NON_UNIFORM_INDEXING};
    case D3DSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER:
        return {D3DSPV_FEATURE_UNIFORM_TEXEL_BUFFER_DYNAMIC_INDEXING,
                D3DSPV_FEATURE_UNIFORM_TEXEL_BUFFER_NON_UNIFORM_INDEXING};
    case D3DSPV_DESCRIPTOR_STORAGE_TEXEL_BUFFER:
        return {D3DSPV_FEATURE_STORAGE_TEXEL_BUFFER_DYNAMIC_INDEXING,
                D3DSPV_FEATURE_STORAGE_TEXEL_BUFFER_NON_UNIFORM_INDEXING};
    default: return {D3DSPV_FEATURE_SAMPLED_IMAGE_DYNAMIC_INDEXING, D3DSPV_FEATURE_SAMPLED_IMAGE_NON_UNIFORM_INDEXING};
    }
}

} // namespace

StorageClass Descriptors::storage_buffer_class() const {
    return assembler_.target().version >= Vulkan::v1_1 ? StorageClass::StorageBuffer : StorageClass::Uniform;
}

/// A block that holds one array. A length of 0 makes a storage buffer's.
Id Descriptors::block_type(Type element, uint32_t length, Decoration decoration, bool is_coherent) {
    for (const BlockType& known : block_types_) {
        if (known.element == element && known.length == length && known.decoration == decoration &&
            known.is_coherent == is_coherent)
            return known.id;
    }
    const Id element_type = assembler_.type(element);
    const Id length_id = length ? assembler_.uint(length) : 0;
    const Id array = assembler_.new_id();
    const Id block = assembler_.new_id();
    if (length)
        assembler_.globals.emit(Op::OpTypeArray, array, element_type, length_id);
    else
        assembler_.globals.emit(Op::OpTypeRuntimeArray, array, element_type);
    assembler_.globals.emit(Op::OpTypeStruct, block, array);
    assembler_.decorate(array, Decoration::ArrayStride, element.bytes() * element.count());
    assembler_.decorations.emit(Op::OpMemberDecorate, block, 0, Decoration::Offset, 0);
    if (is_coherent)
        assembler_.decorations.emit(Op::OpMemberDecorate, block, 0, Decoration::Coherent);
    assembler_.decorate(block, decoration);
    block_types_.push_back({element, length, decoration, is_coherent, block});
    return block;
}

Id Descriptors::declare_variable(StorageClass storage, Id type, const Resource& resource) {
    if (resource.count == Resource::unbounded) {
        assembler_.require(D3DSPV_FEATURE_RUNTIME_DESCRIPTOR_ARRAY);
        type = assembler_.shared_type(Op::OpTypeRuntimeArray, type);
    } else if (resource.count != 1) {
        type = assembler_.array_type(type, resource.count);
    }
    const Id variable = assembler_.variable(storage, type);
    assembler_.decorate(variable, Decoration::DescriptorSet, resource.set);
    assembler_.decorate(variable, Decoration::Binding, resource.binding);
    if (resource.kind != ResourceKind::sampler && resource.role < vsir::Role::offsets)
        assembler_.rely_on(D3DSPV_FEATURE_NULL_DESCRIPTOR, D3DSPV_RULE_NULL_DESCRIPTORS);
    return variable;
}

bool Descriptors::is_coherent(ResourceId id) const {
    const Resource& resource = module_.resources[id];
    const ResourceUsage& usage = usage_.resources[id];
    // After a barrier, the threads of a group see each other's writes even without the flag. Any address may alias.
    const bool is_shared_in_group =
        usage_.has_uav_barrier &&
        (usage.is_aliased || (usage.is_read && usage.is_written) || resource.backing == Backing::address);
    return resource.is_uav() && (resource.globally_coherent || resource.is_rasterizer_ordered || is_shared_in_group);
}

void Descriptors::decorate_access(Id variable, ResourceId id) {
    const Resource& resource = module_.resources[id];
    const ResourceUsage& usage = usage_.resources[id];
    if (!usage.is_written)
        assembler_.decorate(variable, Decoration::NonWritable);
    else if (!usage.is_read)
        assembler_.decorate(variable, Decoration::NonReadable);
    if (!resource.is_uav())
        return;
    if (is_coherent(id))
        assembler_.decorate(variable, Decoration::Coherent);
    if (usage.is_volatile && usage.is_written)
        assembler_.decorate(variable, Decoration::Volatile);
    if (usage.is_aliased)
        assembler_.decorate(variable, Decoration::Aliased);
}

Descriptors::View Descriptors::declare_buffer(ResourceId id, Type element) {
    const Resource& resource = module_.resources[id];
    if (element.bits() == 16)
        assembler_.require(D3DSPV_FEATURE_STORAGE_BUFFER_16BIT);
    View view{element};
    StorageClass storage = storage_buffer_class();
    if (resource.backing == Backing::address) {
        assembler_.require(D3DSPV_FEATURE_BUFFER_DEVICE_ADDRESS);
        storage = StorageClass::PhysicalStorageBuffer;
        view.type = assembler_.pointer_type(storage, block_type(element, 0, Decoration::Block, is_coherent(id)));
    } else if (resource.kind == ResourceKind::constant_buffer && resource.backing == Backing::plain) {
        const uint32_t declared_rows = std::min(resource.size / Resource::row_size, Resource::max_constant_rows);
        storage = StorageClass::Uniform;
        view.type = block_type(element, std::max(declared_rows, usage_.resources[id].rows), Decoration::Block);
        view.variable = declare_variable(storage, view.type, resource);
    } else {
        view.type =
            block_type(element, 0, storage == StorageClass::Uniform ? Decoration::BufferBlock : Decoration::Block);
        view.variable = declare_variable(storage, view.type, resource);
        decorate_access(view.variable, id);
    }
    if (view.variable && resource.role < vsir::Role::offsets) {
        // Only a uniform buffer has no size that the module could check.
        if (descriptor_type_of(resource) == D3DSPV_DESCRIPTOR_UNIFORM_BUFFER)
            assembler_.rely_on(D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2, D3DSPV_RULE_CONSTANT_BUFFER_BOUNDS);
        else if (assembler_.target().allows(D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2))
            assembler_.report(D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2);
    }
    view.pointer_type = assembler_.pointer_type(storage, assembler_.type(element));
    return view;
}

/// A member for each word that is read, so that the block fits any range that covers those.
Descriptors::View Descriptors::declare_words(ResourceId id) {
    const Id word = assembler_.type(vsir::u32);
    View view{.type = assembler_.new_id()};
    std::vector<uint32_t> operands = {view.type};
    for (const uint32_t immediate : usage_.root_words) {
        if ((immediate & 0xffff) != number(id))
            continue;
        assembler_.decorations.emit(Op::OpMemberDecorate, view.type, operands.size() - 1, Decoration::Offset,
                                    4 * (immediate >> 16));
        operands.push_back(word);
    }
    assembler_.globals.emit_list(Op::OpTypeStruct, operands);
    assembler_.decorate(view.type, Decoration::Block);
    const StorageClass storage = module_.resources[id].backing == Backing::push_constants
                                     ? StorageClass::PushConstant
                                     : StorageClass::ShaderRecordBufferKHR;
    view.variable = assembler_.variable(storage, view.type);
    view.pointer_type = assembler_.pointer_type(storage, word);
    return view;
}

Id Descriptors::word_pointer(uint32_t immediate) {
    const ResourceId id{immediate & 0xffff};
    View& view = states_[id].main;
    if (!view.type)
        view = declare_words(id);
    const auto member = std::count_if(usage_.root_words.begin(), usage_.root_words.end(), [&](uint32_t other) {
        return (other & 0xffff) == number(id) && other < immediate;
    });
    return assembler_.compute(Op::OpAccessChain, view.pointer_type, view.variable,
                              assembler_.uint(static_cast<uint32_t>(member)));
}

const Descriptors::View& Descriptors::buffer_view(ResourceId id, Type element) {
    State& state = states_[id];
    if (!state.main.type)
        state.main = declare_buffer(id, element);
    if (state.main.element == element)
        return state.main;
    for (const View& view : state.others) {
        if (view.element == element)
            return view;
    }
    return state.others.emplace_back(declare_buffer(id, element));
}

Id Descriptors::mark_indexed(const DescriptorRef& ref, Id result) {
    if (!ref.is_dynamic)
        return result;
    const auto [dynamic, non_uniform] = indexing_features(descriptor_type_of(module_.resources[ref.resource]));
    assembler_.require(dynamic);
    if (ref.is_non_uniform) {
        assembler_.require(non_uniform);
        assembler_.add_capability(spv::Capability::ShaderNonUniform);
        assembler_.decorate(result, Decoration::NonUniform);
    }
    return result;
}

Id Descriptors::element_pointer(const DescriptorRef& ref, Type element, Id index) {
    const View& view = buffer_view(ref.resource, element);
    const Id member = assembler_.uint(0);
    if (!view.variable)
        return assembler_.compute(Op::OpAccessChain, view.pointer_type,
                                  assembler_.compute(Op::OpBitcast, view.type, ref.index), member, index);
    if (!ref.index)
        return assembler_.compute(Op::OpAccessChain, view.pointer_type, view.variable, member, index);
    return mark_indexed(
        ref, assembler_.compute(Op::OpAccessChain, view.pointer_type, view.variable, ref.index, member, index));
}

Id Descriptors::word_count(const DescriptorRef& ref) {
    const View& view = buffer_view(ref.resource, vsir::u32);
    Id block = view.variable;
    if (ref.index) {
        const Id pointer = assembler_.pointer_type(storage_buffer_class(), view.type);
        block = mark_indexed(ref, assembler_.compute(Op::OpAccessChain, pointer, view.variable, ref.index));
    }
    return assembler_.compute(Op::OpArrayLength, assembler_.type(vsir::u32), block, 0);
}

const Descriptors::View& Descriptors::image_view(ResourceId id) {
    View& view = states_[id].main;
    if (view.variable)
        return view;
    const Resource& resource = module_.resources[id];
    if (resource.kind == ResourceKind::sampler)
        view.type = assembler_.shared_type(Op::OpTypeSampler);
    else if (resource.kind == ResourceKind::acceleration_structure)
        view.type = assembler_.shared_type(Op::OpTypeAccelerationStructureKHR);
    else
        view.type = image_type(assembler_, module_.properties, resource, usage_.resources[id]);
    if (resource.backing == Backing::combined)
        view.image_type = std::exchange(view.type, assembler_.shared_type(Op::OpTypeSampledImage, view.type));
    view.variable = declare_variable(StorageClass::UniformConstant, view.type, resource);
    view.pointer_type = assembler_.pointer_type(StorageClass::UniformConstant, view.type);
    if (resource.is_uav())
        decorate_access(view.variable, id);
    return view;
}

Id Descriptors::image_pointer(const DescriptorRef& ref) {
    const View& view = image_view(ref.resource);
    if (!ref.index)
        return view.variable;
    return mark_indexed(ref, assembler_.compute(Op::OpAccessChain, view.pointer_type, view.variable, ref.index));
}

Id Descriptors::load(const DescriptorRef& ref, Id label) {
    if (module_.resources[ref.resource].backing == Backing::address)
        return assembler_.compute(Op::OpConvertUToAccelerationStructureKHR,
                                  assembler_.shared_type(Op::OpTypeAccelerationStructureKHR), ref.index);
    const Id loaded = load_descriptor(ref, label);
    const Id image = states_[ref.resource].main.image_type;
    return image ? assembler_.compute(Op::OpImage, image, loaded) : loaded;
}

Id Descriptors::load_descriptor(const DescriptorRef& ref, Id label) {
    Loaded& last = states_[ref.resource].loaded;
    if (last.label != label || last.first != ref.index || last.second != Id{ref.is_non_uniform}) {
        const Id pointer = image_pointer(ref);
        const Id result = assembler_.compute(Op::OpLoad, states_[ref.resource].main.type, pointer);
        last = {label, ref.index, ref.is_non_uniform, mark_indexed(ref, result)};
    }
    return last.result;
}

Id Descriptors::sampled_image(const DescriptorRef& image, const DescriptorRef& sampler, Id label) {
    const Id image_id = load_descriptor(image, label);
    if (module_.resources[image.resource].backing == Backing::combined)
        return image_id;
    const Id sampler_id = load(sampler, label);
    State& state = states_[image.resource];
    if (state.sampled.label != label || state.sampled.first != image_id || state.sampled.second != sampler_id) {
        const Id type = assembler_.shared_type(Op::OpTypeSampledImage, state.main.type);
        const Id result = assembler_.compute(Op::OpSampledImage, type, image_id, sampler_id);
        state.sampled = {label, image_id, sampler_id,
                         mark_indexed(image.is_dynamic && image.is_non_uniform ? image : sampler, result)};
    }
    return state.sampled.result;
}

} // namespace d3dspv::spirv
