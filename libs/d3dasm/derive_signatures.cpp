#include "d3dasm/derive_signatures.h"

#include "base/limits.h"
#include "d3dasm/system_values.h"

#include <algorithm>
#include <tuple>

namespace d3dspv::d3dasm {
namespace {

using container::ComponentType;
using container::Signature;
using container::SignatureElement;
using container::SystemName;
using tpf::Opcode;
using tpf::ProgramType;
using tpf::RegisterType;

ComponentType type_of_precision(uint32_t min_precision) {
    constexpr uint32_t min16i = 4;
    constexpr uint32_t min16u = 5;
    if (min_precision == min16i)
        return ComponentType::i32;
    return min_precision == min16u ? ComponentType::u32 : ComponentType::f32;
}

/// Until finish(), both masks hold the components that are declared.
void add_element(Signature& signature, SignatureElement element) {
    const auto identity = [](const SignatureElement& each) {
        return std::tie(each.stream, each.register_index, each.semantic);
    };
    // Each phase of a hull shader declares again what it uses.
    for (SignatureElement& known : signature) {
        if (identity(known) == identity(element) && known.semantic_index == element.semantic_index) {
            known.usage_mask = known.mask |= element.mask;
            return;
        }
    }
    limits::signature_elements.check(signature.size() + 1);
    element.usage_mask = element.mask;
    signature.push_back(element);
}

/// As in HLSL, a value starts at x and has no gaps, except where system values share its register.
void widen_mask(SignatureElement& element, const Signature& signature) {
    element.mask = static_cast<uint8_t>(low_bits(static_cast<unsigned>(std::bit_width(element.mask))));
    for (const SignatureElement& other : signature) {
        if (other.system_name != SystemName::none && other.stream == element.stream &&
            other.register_index == element.register_index)
            element.mask &= static_cast<uint8_t>(~other.mask | element.usage_mask);
    }
}

void finish(Signature& signature, bool is_output) {
    std::stable_sort(signature.begin(), signature.end(), [](const auto& left, const auto& right) {
        return std::tuple(left.stream, left.register_index, std::countr_zero(left.mask)) <
               std::tuple(right.stream, right.register_index, std::countr_zero(right.mask));
    });
    for (auto element = signature.begin(); element != signature.end(); ++element) {
        if (element->system_name == SystemName::none)
            widen_mask(*element, signature);
        if (element->system_name == SystemName::position)
            element->mask = 0xf;
        if (element->system_name == SystemName::clip_distance || element->system_name == SystemName::cull_distance) {
            element->semantic_index = static_cast<uint32_t>(std::count_if(signature.begin(), element, [&](auto& other) {
                return other.system_name == element->system_name && other.stream == element->stream;
            }));
        }
        if (is_output)
            element->usage_mask ^= 0xf;
    }
}

class Deriver {
public:
    explicit Deriver(ProgramType type) : type_(type) {}

    void add(const tpf::Instruction& instruction) {
        if (instruction.opcode == Opcode::dcl_stream) {
            stream_ = instruction.operands[0].indices[0].offset;
        } else if (instruction.opcode == Opcode::hs_control_point_phase) {
            has_control_point_phase_ = true;
            writes_patch_constants_ = false;
        } else if (instruction.opcode == Opcode::hs_fork_phase || instruction.opcode == Opcode::hs_join_phase) {
            writes_patch_constants_ = true;
        } else if (declares_varying(instruction.opcode)) {
            declare(instruction.operands[0], instruction.literal_count() == 0 ? 0 : instruction.literal(0));
        }
    }

    container::Signatures take() {
        // A hull shader without a control point phase passes its control points through.
        if (type_ == ProgramType::hull && !has_control_point_phase_) {
            for (const SignatureElement& element : signatures_.output)
                add_element(signatures_.input, element);
            signatures_.output = signatures_.input;
        }
        finish(signatures_.input, false);
        finish(signatures_.output, true);
        finish(signatures_.patch_constant, type_ == ProgramType::hull);
        return std::move(signatures_);
    }

private:
    void declare(const tpf::Operand& operand, uint32_t system_value) {
        if (std::optional<SignatureElement> output = element_of_output(operand.type())) {
            output->mask = 1;
            add_element(signatures_.output, *output);
        } else if (operand.type() == RegisterType::primitive_id && type_ == ProgramType::geometry) {
            add_element(signatures_.input,
                        {"SV_PrimitiveID", 0, SystemName::primitive_id, ComponentType::u32, container::no_register, 1});
        } else if (const auto member = signature_of(operand.type(), writes_patch_constants_)) {
            add_element(signatures_.*member, numbered_element(operand, system_value, signatures_.*member));
        }
    }

    SignatureElement numbered_element(const tpf::Operand& operand, uint32_t system_value, const Signature& home) const {
        const bool is_output = &home == &signatures_.output;
        const uint32_t index = operand.indices[operand.index_count() - 1].offset;
        std::string_view semantic = &home == &signatures_.patch_constant ? "PATCH" : "TEXCOORD";
        if (is_output && type_ == ProgramType::pixel)
            semantic = target_semantic;

        SignatureElement element = element_of_system_value(system_value)
                                       .value_or(SignatureElement{semantic, index, SystemName::none,
                                                                  type_of_precision(operand.min_precision())});
        element.register_index = index;
        element.mask = operand.mask;
        element.stream = is_output ? stream_ : 0;
        element.min_precision = operand.min_precision();
        return element;
    }

    ProgramType type_;
    container::Signatures signatures_;
    uint32_t stream_ = 0;
    bool writes_patch_constants_ = false;
    bool has_control_point_phase_ = false;
};

} // namespace

bool declares_varying(Opcode opcode) {
    return opcode >= Opcode::dcl_input && opcode <= Opcode::dcl_output_siv;
}

SignatureMember signature_of(RegisterType type, bool writes_patch_constants) {
    using container::Signatures;
    switch (type) {
    case RegisterType::input:
    case RegisterType::input_control_point: return &Signatures::input;
    case RegisterType::output: return writes_patch_constants ? &Signatures::patch_constant : &Signatures::output;
    case RegisterType::output_control_point: return &Signatures::output;
    case RegisterType::patch_constant: return &Signatures::patch_constant;
    default: return nullptr;
    }
}

container::Signatures derive_signatures(tpf::Decoder& decoder) {
    Deriver deriver(decoder.program_type());
    tpf::Instruction instruction{};
    while (!decoder.at_end()) {
        decoder.next(instruction);
        deriver.add(instruction);
    }
    return deriver.take();
}

} // namespace d3dspv::d3dasm
