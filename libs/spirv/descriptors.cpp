#include "spirv/descriptors.h"

#include <algorithm>

namespace d3dspv::spirv {
namespace {

using spv::Decoration;
using spv::Op;
using spv::StorageClass;
using vsir::Resource;
using vsir::ResourceId;
using vsir::ResourceKind;
using vsir::Scalar;
using vsir::Type;

constexpr uint32_t row_size = 16;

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

spv::Dim dimension_of(const Resource& resource) {
    if (resource.kind == ResourceKind::typed_buffer)
        return spv::Dim::Buffer;
    if (resource.is_cube())
        return spv::Dim::Cube;
    return resource.axis_count() == 1   ? spv::Dim::Dim1D
           : resource.axis_count() == 2 ? spv::Dim::Dim2D
                                        : spv::Dim::Dim3D;
}

/// Direct3D allows atomics only on formats with one channel, so the texel's type gives the format.
spv::ImageFormat atomic_format(Scalar texel) {
    switch (texel) {
    case Scalar::i32: return spv::ImageFormat::R32i;
    case Scalar::u32: return spv::ImageFormat::R32ui;
    case Scalar::i64: return spv::ImageFormat::R64i;
    case Scalar::u64: return spv::ImageFormat::R64ui;
    default: return spv::ImageFormat::R32f;
    }
}

} // namespace

StorageClass Descriptors::storage_buffer_class() const {
    return assembler_.target().version >= Vulkan::v1_1 ? StorageClass::StorageBuffer : StorageClass::Uniform;
}

/// A block that holds one array. A length of 0 makes a storage buffer's.
Id Descriptors::block_type(Type element, uint32_t length) {
    for (const BlockType& known : block_types_) {
        if (known.element == element && known.length == length)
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
    assembler_.decorate(block, length == 0 && storage_buffer_class() == StorageClass::Uniform ? Decoration::BufferBlock
                                                                                              : Decoration::Block);
    block_types_.push_back({element, length, block});
    return block;
}

Id Descriptors::declare_variable(StorageClass storage, Id type, const d3dspv_binding& binding) {
    if (binding.count == D3DSPV_UNBOUNDED) {
        assembler_.require(D3DSPV_FEATURE_RUNTIME_DESCRIPTOR_ARRAY);
        type = assembler_.shared_type(Op::OpTypeRuntimeArray, type);
    } else if (binding.count != 1) {
        type = assembler_.array_type(type, binding.count);
    }
    const Id variable = assembler_.variable(storage, type);
    assembler_.decorate(variable, Decoration::DescriptorSet, binding.set);
    assembler_.decorate(variable, Decoration::Binding, binding.binding);
    if (binding.register_class != D3DSPV_REGISTER_SAMPLER)
        assembler_.report(D3DSPV_FEATURE_NULL_DESCRIPTOR);
    return variable;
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
    // After a barrier, the threads of a group see each other's writes even without the flag.
    const bool is_shared_in_group = usage_.has_uav_barrier && (usage.is_aliased || (usage.is_read && usage.is_written));
    if (resource.globally_coherent || is_shared_in_group)
        assembler_.decorate(variable, Decoration::Coherent);
    if (usage.is_aliased)
        assembler_.decorate(variable, Decoration::Aliased);
}

Descriptors::View Descriptors::declare_buffer(ResourceId id, Type element, bool is_counter) {
    const Resource& resource = module_.resources[id];
    const bool is_constant = resource.kind == ResourceKind::constant_buffer;
    const StorageClass storage = is_constant ? StorageClass::Uniform : storage_buffer_class();
    const uint32_t declared_rows = std::min(resource.size / row_size, Resource::max_constant_rows);
    if (element.bits() == 16)
        assembler_.require(D3DSPV_FEATURE_STORAGE_BUFFER_16BIT);
    assembler_.report(D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2);

    View view{element};
    view.type = block_type(element, is_constant ? std::max(declared_rows, usage_.resources[id].rows) : 0);
    view.variable = declare_variable(storage, view.type, is_counter ? bindings_.of_counter(id) : bindings_.of(id));
    view.pointer_type = assembler_.pointer_type(storage, assembler_.type(element));
    if (!is_constant && !is_counter)
        decorate_access(view.variable, id);
    return view;
}

const Descriptors::View& Descriptors::buffer_view(ResourceId id, Type element) {
    State& state = states_[id];
    if (!state.main.variable)
        state.main = declare_buffer(id, element, false);
    if (state.main.element == element)
        return state.main;
    for (const View& view : state.others) {
        if (view.element == element)
            return view;
    }
    return state.others.emplace_back(declare_buffer(id, element, false));
}

Id Descriptors::mark_indexed(const DescriptorRef& ref, Id result) {
    if (!ref.is_dynamic)
        return result;
    const auto [dynamic, non_uniform] = indexing_features(bindings_.of(ref.resource).descriptor_type);
    assembler_.require(dynamic);
    if (ref.is_non_uniform) {
        assembler_.require(non_uniform);
        assembler_.add_capability(spv::Capability::ShaderNonUniform);
        assembler_.decorate(result, Decoration::NonUniform);
    }
    return result;
}

Id Descriptors::member_pointer(const DescriptorRef& ref, const View& view, Id index) {
    const Id member = assembler_.uint(0);
    if (!ref.index)
        return assembler_.compute(Op::OpAccessChain, view.pointer_type, view.variable, member, index);
    return mark_indexed(
        ref, assembler_.compute(Op::OpAccessChain, view.pointer_type, view.variable, ref.index, member, index));
}

Id Descriptors::element_pointer(const DescriptorRef& ref, Type element, Id index) {
    return member_pointer(ref, buffer_view(ref.resource, element), index);
}

Id Descriptors::counter_pointer(const DescriptorRef& ref) {
    View& view = states_[ref.resource].counter;
    if (!view.variable)
        view = declare_buffer(ref.resource, vsir::u32, true);
    return member_pointer(ref, view, assembler_.uint(0));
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

Id Descriptors::image_type(const Resource& resource, const ResourceUsage& usage) {
    const spv::Dim dimension = dimension_of(resource);
    const bool is_wide = Type(resource.texel).bits() == 64;
    const spv::ImageFormat format =
        usage.has_atomics || (is_wide && resource.is_uav()) ? atomic_format(resource.texel) : spv::ImageFormat::Unknown;
    if (dimension == spv::Dim::Buffer)
        assembler_.add_capability(resource.is_uav() ? spv::Capability::ImageBuffer : spv::Capability::SampledBuffer);
    if (dimension == spv::Dim::Dim1D)
        assembler_.add_capability(resource.is_uav() ? spv::Capability::Image1D : spv::Capability::Sampled1D);
    if (resource.kind == ResourceKind::texture_cube_array)
        assembler_.require(D3DSPV_FEATURE_IMAGE_CUBE_ARRAY);
    if (is_wide)
        assembler_.require(D3DSPV_FEATURE_IMAGE_INT64_ATOMICS);
    if (resource.is_uav() && resource.is_multisampled()) {
        assembler_.require(D3DSPV_FEATURE_STORAGE_IMAGE_MULTISAMPLE);
        if (resource.has_layers())
            assembler_.add_capability(spv::Capability::ImageMSArray);
    }
    if (resource.is_uav() && format == spv::ImageFormat::Unknown) {
        if (usage.is_read)
            assembler_.require(D3DSPV_FEATURE_STORAGE_IMAGE_READ_WITHOUT_FORMAT);
        if (usage.is_written)
            assembler_.require(D3DSPV_FEATURE_STORAGE_IMAGE_WRITE_WITHOUT_FORMAT);
    }
    if (usage.is_read || usage.is_written)
        assembler_.report(resource.is_texture() ? D3DSPV_FEATURE_ROBUST_IMAGE_ACCESS_2
                                                : D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2);
    return assembler_.shared_type(Op::OpTypeImage, assembler_.type(Type(resource.texel)), dimension, 0,
                                  resource.has_layers(), resource.is_multisampled(), resource.is_uav() ? 2 : 1, format);
}

const Descriptors::View& Descriptors::image_view(ResourceId id) {
    View& view = states_[id].main;
    if (view.variable)
        return view;
    const Resource& resource = module_.resources[id];
    view.type =
        resource.has_texels() ? image_type(resource, usage_.resources[id]) : assembler_.shared_type(Op::OpTypeSampler);
    view.variable = declare_variable(StorageClass::UniformConstant, view.type, bindings_.of(id));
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
    Loaded& last = states_[ref.resource].loaded;
    if (last.label != label || last.first != ref.index || last.second != Id{ref.is_non_uniform}) {
        const Id pointer = image_pointer(ref);
        const Id result = assembler_.compute(Op::OpLoad, states_[ref.resource].main.type, pointer);
        last = {label, ref.index, ref.is_non_uniform, mark_indexed(ref, result)};
    }
    return last.result;
}

Id Descriptors::sampled_image(const DescriptorRef& image, const DescriptorRef& sampler, Id label) {
    const Id image_id = load(image, label);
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
