#include "driver-cost/interface.h"

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp11>

#include <algorithm>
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
    void add(const Words& words) {
        bool has_result = false;
        bool has_type = false;
        spv::HasResultAndType(opcode_of(words), &has_result, &has_type);
        if (has_result)
            definitions_[words.at(has_type ? 2 : 1)] = words;
        if (opcode_of(words) == Op::OpDecorate)
            decorations_[{words.at(1), static_cast<spv::Decoration>(words.at(2))}] = words.back();
        if (opcode_of(words) == Op::OpEntryPoint) {
            stage_ = stage_of(spv::ExecutionModel{words.at(1)});
            const auto* name = reinterpret_cast<const char*>(&words.at(3));
            entry_point_.assign(name, std::find(name, name + (words.size() - 3) * sizeof(uint32_t), '\0'));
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
            count = opcode_of(*type) == Op::OpTypeArray ? definitions_.at(type->at(3)).back() : heap_size;
            type = &definitions_.at(type->at(2));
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
            const bool is_storage = type.at(7) == 2;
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

/// SPIRV-Tools' parser would refuse a module that uses an extension newer than itself.
Interface interface_of(std::span<const uint32_t> words) {
    constexpr size_t header_words = 5;
    if (words.size() < header_words || words[0] != spv::MagicNumber)
        throw std::runtime_error("it is not SPIR-V");
    Declarations declarations;
    for (words = words.subspan(header_words); !words.empty();) {
        const size_t length = words[0] >> spv::WordCountShift;
        if (length == 0 || length > words.size())
            break;
        const Words instruction(words.data(), words.data() + length);
        if (opcode_of(instruction) == Op::OpFunction)
            return declarations.interface();
        declarations.add(instruction);
        words = words.subspan(length);
    }
    throw std::runtime_error("it ends before its first function");
}

} // namespace d3dspv::driver_cost
