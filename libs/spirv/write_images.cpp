#include "base/error.h"
#include "spirv/function_writer.h"
#include "spirv/image_type.h"
#include "vsir/constants.h"

#include <algorithm>

namespace d3dspv::spirv {

using spv::Op;
using vsir::Resource;
using vsir::SampleOperand;
using vsir::Type;
using Mask = spv::ImageOperandsMask;

namespace {

/// A placeholder for a load's type and result, which emit_image_load() sets.
constexpr Id placeholder = 1;

Op sparse_form(Op op) {
    switch (op) {
    case Op::OpImageSampleImplicitLod: return Op::OpImageSparseSampleImplicitLod;
    case Op::OpImageSampleExplicitLod: return Op::OpImageSparseSampleExplicitLod;
    case Op::OpImageSampleDrefImplicitLod: return Op::OpImageSparseSampleDrefImplicitLod;
    case Op::OpImageSampleDrefExplicitLod: return Op::OpImageSparseSampleDrefExplicitLod;
    case Op::OpImageGather: return Op::OpImageSparseGather;
    case Op::OpImageDrefGather: return Op::OpImageSparseDrefGather;
    case Op::OpImageFetch: return Op::OpImageSparseFetch;
    default: return Op::OpImageSparseRead;
    }
}

} // namespace

/// Collects the operands of an image instruction: the fixed ones, then a mask, and then the optional ones that it
/// names.
class FunctionWriter::ImageOperands {
public:
    ImageOperands(std::initializer_list<Id> fixed) {
        for (const Id id : fixed)
            add(id);
    }

    /// Adds a fixed operand. An id of 0 stands for an absent operand, and is skipped.
    void add(Id id) {
        if (id)
            words_[count_++] = id;
    }

    /// Adds an optional operand. These must be added in the order of their bits.
    void add(Mask bit, Id id) {
        if (id)
            set(bit);
        add(id);
    }

    /// Sets a bit that has no operand.
    void set(Mask bit) {
        if (mask_position_ == 0)
            mask_position_ = count_++;
        words_[mask_position_] |= number(bit);
    }

    /// Sets the type and result of a load, which are its first two words.
    void set_result(Id type, Id result) {
        words_[0] = type;
        words_[1] = result;
    }

    std::span<const uint32_t> words() const { return std::span(words_).first(count_); }

private:
    std::array<uint32_t, 12> words_{};
    uint32_t count_ = 0;
    uint32_t mask_position_ = 0;
};

Id FunctionWriter::emit_image_load(const Instruction& instruction, Op op, Type type, ImageOperands operands) {
    const ValueId value{static_cast<uint32_t>(&instruction - &module_.values[ValueId::none])};
    const auto sparse = std::lower_bound(usage_.sparse_loads.begin(), usage_.sparse_loads.end(), value);
    const Id texel_type = out_.type(type);
    const Id result = out_.new_id();
    if (sparse == usage_.sparse_loads.end() || *sparse != value) {
        operands.set_result(texel_type, result);
        out_.code.emit_list(op, operands.words());
        return result;
    }
    out_.require(D3DSPV_FEATURE_RESOURCE_RESIDENCY);
    const Id code_type = out_.type(vsir::u32);
    operands.set_result(out_.shared_type(Op::OpTypeStruct, code_type, texel_type), result);
    out_.code.emit_list(sparse_form(op), operands.words());
    residency_codes_[sparse - usage_.sparse_loads.begin()] = out_.compute(Op::OpCompositeExtract, code_type, result, 0);
    return out_.compute(Op::OpCompositeExtract, texel_type, result, 1);
}

/// In Vulkan's memory model, each access to a UAV says what the Coherent and Volatile decorations say in GLSL's.
void FunctionWriter::add_texel_visibility(ImageOperands& operands, const Instruction& instruction) {
    const vsir::Binding& binding = module_.binding_of(instruction);
    if (!usage_.has_matrices || !module_.view_of(binding).is_uav())
        return;
    if (binding.declaration.is_coherent)
        operands.add(instruction.type.is_none() ? Mask::MakeTexelAvailable : Mask::MakeTexelVisible,
                     out_.memory_scope(spv::Scope::Device));
    operands.set(Mask::NonPrivateTexel);
    if (binding.declaration.is_volatile)
        operands.set(Mask::VolatileTexel);
}

Id FunctionWriter::write_is_mapped(const Instruction& instruction) {
    const auto sparse =
        std::lower_bound(usage_.sparse_loads.begin(), usage_.sparse_loads.end(), operand(instruction, 0));
    const Id code = residency_codes_[sparse - usage_.sparse_loads.begin()];
    if (!code)
        malformed("only a load of texels has a residency status");
    return out_.compute(Op::OpImageSparseTexelsResident, result_type(instruction), code);
}

Id FunctionWriter::write_image_access(const Instruction& instruction, const Resource& resource) {
    switch (instruction.op) {
    case vsir::Op::sample:
    case vsir::Op::gather: return write_sample(instruction, resource);
    case vsir::Op::load_texel:
    case vsir::Op::store_texel: return write_texel_access(instruction, resource);
    case vsir::Op::atomic_texel: return write_texel_atomic(instruction, resource);
    default: return write_image_query(instruction, resource);
    }
}

void FunctionWriter::add_offset(ImageOperands& operands, const Instruction& instruction) {
    const ValueId offset = operand(instruction, SampleOperand::offset);
    if (offset == ValueId::none)
        return;
    const Type type = module_.type_of(offset).with_scalar(vsir::Scalar::i32);
    if (!module_.values[offset].is_constant()) {
        out_.require(D3DSPV_FEATURE_IMAGE_GATHER_EXTENDED);
        if (instruction.op == vsir::Op::sample)
            out_.require(D3DSPV_FEATURE_MAINTENANCE_8);
        operands.add(Mask::Offset, bitcast(type, module_.type_of(offset), id_of(offset)));
        return;
    }
    std::array<Id, 3> components{};
    for (uint32_t i = 0; i < type.count(); ++i)
        components[i] = out_.shared_constant(type.element(), static_cast<uint32_t>(component_bits(module_, offset, i)));
    operands.add(Mask::ConstOffset, out_.shared_vector(type, components));
}

Id FunctionWriter::write_sample(const Instruction& instruction, const Resource& resource) {
    const DescriptorRef image = descriptor(instruction);
    const Id sampled_image = descriptors_.sampled_image(image, descriptor(instruction, SampleOperand::sampler), label_);
    const Id reference = optional_id(instruction, SampleOperand::reference);
    const Type type = instruction.type.with_scalar(resource.texel);
    ImageOperands operands{placeholder, placeholder, sampled_image, operand_id(instruction, SampleOperand::coordinates),
                           reference};

    Op op = reference ? Op::OpImageDrefGather : Op::OpImageGather;
    if (instruction.op == vsir::Op::gather) {
        if (!reference)
            operands.add(operand_id(instruction, SampleOperand::gather_channel));
        add_offset(operands, instruction);
    } else {
        const Id lod = optional_id(instruction, SampleOperand::lod);
        const Id ddx = optional_id(instruction, SampleOperand::ddx);
        const Id min_lod = optional_id(instruction, SampleOperand::min_lod);
        operands.add(Mask::Bias, optional_id(instruction, SampleOperand::bias));
        operands.add(Mask::Lod, lod);
        operands.add(Mask::Grad, ddx);
        operands.add(optional_id(instruction, SampleOperand::ddy));
        add_offset(operands, instruction);
        operands.add(Mask::MinLod, min_lod);
        if (min_lod)
            out_.require(D3DSPV_FEATURE_RESOURCE_MIN_LOD);
        if (lod || ddx) {
            op = reference ? Op::OpImageSampleDrefExplicitLod : Op::OpImageSampleExplicitLod;
        } else {
            op = reference ? Op::OpImageSampleDrefImplicitLod : Op::OpImageSampleImplicitLod;
        }
    }
    return bitcast(instruction.type, type, emit_image_load(instruction, op, type, operands));
}

Id FunctionWriter::write_texel_access(const Instruction& instruction, const Resource& resource) {
    const Id image = descriptors_.load(descriptor(instruction), label_);
    const Id coordinates = operand_id(instruction, 1);
    const Type texel(resource.texel, 4);
    const bool stores = instruction.op == vsir::Op::store_texel;
    ImageOperands operands =
        stores ? ImageOperands{image, coordinates, bitcast(texel, resource.texel_type(), operand_id(instruction, 3))}
               : ImageOperands{placeholder, placeholder, image, coordinates};
    operands.add(resource.is_multisampled() ? Mask::Sample : Mask::Lod, optional_id(instruction, 2));
    add_texel_visibility(operands, instruction);
    if (stores) {
        out_.code.emit_list(Op::OpImageWrite, operands.words());
        return 0;
    }
    return bitcast(
        instruction.type, texel,
        emit_image_load(instruction, resource.is_uav() ? Op::OpImageRead : Op::OpImageFetch, texel, operands));
}

/// Writes an access to a word of a raw or structured buffer that is bound as a texel buffer.
Id FunctionWriter::write_texel_element(const Instruction& instruction, const Resource& resource) {
    if (instruction.op == vsir::Op::atomic_element)
        return write_texel_atomic(instruction, resource);
    if (instruction.op == vsir::Op::word_count)
        return write_image_query(instruction, resource);
    const Id image = descriptors_.load(descriptor(instruction), label_);
    const Id index = operand_id(instruction, 1);
    const bool stores = instruction.op == vsir::Op::store_element;
    ImageOperands operands = stores ? ImageOperands{image, index, operand_id(instruction, 2)}
                                    : ImageOperands{placeholder, placeholder, image, index};
    add_texel_visibility(operands, instruction);
    if (stores) {
        out_.code.emit_list(Op::OpImageWrite, operands.words());
        return 0;
    }
    const Id texel =
        emit_image_load(instruction, resource.is_uav() ? Op::OpImageRead : Op::OpImageFetch, vsir::u32x4, operands);
    return out_.compute(Op::OpCompositeExtract, result_type(instruction), texel, 0);
}

Id FunctionWriter::write_texel_atomic(const Instruction& instruction, const Resource& resource) {
    const Type texel = resource.halves != 0 ? vsir::f16.with_count(resource.halves) : texel_of(resource);
    if (resource.halves != 0)
        out_.require(D3DSPV_FEATURE_FLOAT16_VECTOR_ATOMICS);
    else if (instruction.detail() == number(vsir::Atomic::fadd))
        out_.require(D3DSPV_FEATURE_IMAGE_FLOAT32_ATOMIC_ADD);
    else if (texel.is_float())
        out_.require(D3DSPV_FEATURE_IMAGE_FLOAT32_ATOMICS);
    if (texel.bits() == 64)
        out_.add_capability(spv::Capability::Int64Atomics);
    const DescriptorRef ref = descriptor(instruction);
    const Id image = descriptors_.image_pointer(ref);
    const Id coordinates = operand_id(instruction, 1);
    const Id pointer_type = out_.pointer_type(spv::StorageClass::Image, out_.type(texel));
    const Id pointer = out_.compute(Op::OpImageTexelPointer, pointer_type, image, coordinates, out_.uint(0));
    if (ref.is_dynamic && ref.is_non_uniform)
        out_.decorate(pointer, spv::Decoration::NonUniform);
    if (is_on_floats(static_cast<vsir::Atomic>(instruction.detail())))
        return write_float_atomic(instruction, texel, pointer);
    return write_atomic(instruction, texel, pointer, spv::Scope::Device, 2);
}

/// The operand and the result are the bits of a texel of type `texel`.
Id FunctionWriter::write_float_atomic(const Instruction& instruction, Type texel, Id pointer) {
    const auto operation = static_cast<vsir::Atomic>(instruction.detail());
    const Op op = operation == vsir::Atomic::fadd   ? Op::OpAtomicFAddEXT
                  : operation == vsir::Atomic::fmin ? Op::OpAtomicFMinEXT
                                                    : Op::OpAtomicFMaxEXT;
    const Id type = out_.type(texel);
    const Id scope = out_.memory_scope(spv::Scope::Device);
    const Id relaxed = out_.enumerant(spv::MemorySemanticsMask::MaskNone);
    const Id value = bitcast(texel, instruction.type, operand_id(instruction, 2));
    return bitcast(instruction.type, texel, out_.compute(op, type, pointer, scope, relaxed, value));
}

Id FunctionWriter::write_image_query(const Instruction& instruction, const Resource& resource) {
    out_.add_capability(spv::Capability::ImageQuery);
    const Id type = result_type(instruction);
    const DescriptorRef ref = descriptor(instruction);
    if (instruction.op == vsir::Op::query_lod) {
        const Id sampled_image =
            descriptors_.sampled_image(ref, descriptor(instruction, SampleOperand::sampler), label_);
        return out_.compute(Op::OpImageQueryLod, type, sampled_image,
                            operand_id(instruction, SampleOperand::coordinates));
    }
    const Id image = descriptors_.load(ref, label_);
    switch (instruction.op) {
    case vsir::Op::level_count: return out_.compute(Op::OpImageQueryLevels, type, image);
    case vsir::Op::sample_count: return out_.compute(Op::OpImageQuerySamples, type, image);
    case vsir::Op::word_count:
    case vsir::Op::image_size:
        if (resource.has_levels())
            return out_.compute(Op::OpImageQuerySizeLod, type, image, operand_id(instruction, 1));
        return out_.compute(Op::OpImageQuerySize, type, image);
    default: fail(Fault::internal, "{} has no SPIR-V form", info(instruction.op).name);
    }
}

} // namespace d3dspv::spirv
