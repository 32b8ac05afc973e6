#include "driver-cost/interface.h"

#include <spirv-tools/libspirv.h>
#include <spirv/unified1/spirv.hpp11>

#include <memory>
#include <stdexcept>

namespace d3dspv::driver_cost {
namespace {

using spv::Op;
using Words = std::vector<uint32_t>;

/// The length that is given to an unbounded array.
constexpr uint32_t heap_size = 1024;
constexpr uint32_t most_sets = 32;

Op opcode_of(const Words& instruction) {
    return static_cast<Op>(instruction[0] & spv::OpCodeMask);
}

std::optional<Stage> stage_of(spv::ExecutionModel model) {
    switch (model) {
    case spv::ExecutionModel::GLCompute: return Stage::compute;
    case spv::ExecutionModel::Fragment: return Stage::pixel;
    case spv::ExecutionModel::Vertex: return Stage::vertex;
    default: return std::nullopt;
    }
}

class Declarations {
public:
    /// SPIRV-Tools has checked the number of operands.
    void add(const spv_parsed_instruction_t& parsed) {
        const Words words(parsed.words, parsed.words + parsed.num_words);
        if (parsed.result_id)
            definitions_[parsed.result_id] = words;
        if (opcode_of(words) == Op::OpDecorate)
            decorations_[{words[1], static_cast<spv::Decoration>(words[2])}] = words.back();
        if (opcode_of(words) == Op::OpEntryPoint) {
            stage_ = stage_of(spv::ExecutionModel{words[1]});
            entry_point_ = reinterpret_cast<const char*>(&words[3]);
        }
    }

    Interface interface() const {
        Interface result{stage_, entry_point_};
        for (const auto& [key, set] : decorations_) {
            if (key.second != spv::Decoration::DescriptorSet)
                continue;
            if (set >= most_sets)
                throw std::runtime_error("it uses a descriptor set past the last");
            result.sets.resize(std::max<size_t>(result.sets.size(), set + 1));
            const VkDescriptorSetLayoutBinding binding = binding_of(key.first);
            result.sets[set].emplace(binding.binding, binding);
        }
        return result;
    }

private:
    VkDescriptorSetLayoutBinding binding_of(uint32_t variable) const {
        const Words& pointer = definitions_.at(definitions_.at(variable).at(1));
        const Words* type = &definitions_.at(pointer.at(3));
        uint32_t count = 1;
        if (opcode_of(*type) == Op::OpTypeArray || opcode_of(*type) == Op::OpTypeRuntimeArray) {
            count = opcode_of(*type) == Op::OpTypeArray ? definitions_.at((*type)[3]).back() : heap_size;
            type = &definitions_.at((*type)[2]);
        }
        return {decorations_.at({variable, spv::Decoration::Binding}),
                descriptor_type_of(*type, spv::StorageClass{pointer[2]}), count, VK_SHADER_STAGE_ALL};
    }

    VkDescriptorType descriptor_type_of(const Words& type, spv::StorageClass storage) const {
        switch (opcode_of(type)) {
        case Op::OpTypeSampler: return VK_DESCRIPTOR_TYPE_SAMPLER;
        case Op::OpTypeSampledImage: return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        case Op::OpTypeAccelerationStructureKHR: return VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
        case Op::OpTypeImage: {
            const bool is_storage = type[7] == 2;
            if (spv::Dim{type[3]} == spv::Dim::Buffer)
                return is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
            return is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
        }
        default:
            return storage == spv::StorageClass::Uniform && decorations_.contains({type.at(1), spv::Decoration::Block})
                       ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                       : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        }
    }

    std::optional<Stage> stage_;
    std::string entry_point_;
    std::map<uint32_t, Words> definitions_;
    /// The last word of each decoration, by id and kind.
    std::map<std::pair<uint32_t, spv::Decoration>, uint32_t> decorations_;
};

} // namespace

Interface interface_of(std::span<const uint32_t> words) {
    Declarations declarations;
    const auto add = [](void* target, const spv_parsed_instruction_t* instruction) {
        if (static_cast<Op>(instruction->opcode) == Op::OpFunction)
            return SPV_REQUESTED_TERMINATION;
        static_cast<Declarations*>(target)->add(*instruction);
        return SPV_SUCCESS;
    };
    const std::unique_ptr<spv_context_t, void (*)(spv_context)> context(spvContextCreate(SPV_ENV_VULKAN_1_3),
                                                                        spvContextDestroy);
    if (spvBinaryParse(context.get(), &declarations, words.data(), words.size(), nullptr, add, nullptr) !=
        SPV_REQUESTED_TERMINATION)
        throw std::runtime_error("it is not SPIR-V that this SPIRV-Tools can read");
    return declarations.interface();
}

} // namespace d3dspv::driver_cost
