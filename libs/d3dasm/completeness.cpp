#include "d3dasm/completeness.h"

#include "d3dasm/derive_signatures.h"
#include "d3dasm/system_values.h"

#include <map>
#include <set>

namespace d3dspv::d3dasm {
namespace {

using tpf::Opcode;
using tpf::RegisterType;

/// Returns the components that a destination writes, or that a source may read.
uint32_t components_of(const tpf::Operand& operand, bool is_source) {
    if (!is_source)
        return operand.mask;
    return 1U << operand.component(0) | 1U << operand.component(1) | 1U << operand.component(2) |
           1U << operand.component(3);
}

class CompletenessCheck {
public:
    CompletenessCheck(const container::Container& container, const container::Part& code, const Assembly& assembly)
        : decoder_(code), signatures_(container::read_signatures(container)), is_listing_(assembly.is_listing),
          lacks_return_(assembly.lacks_return) {}

    std::string run() {
        try {
            tpf::Instruction instruction{};
            while (!decoder_.at_end()) {
                decoder_.next(instruction);
                check(instruction);
            }
            if (lacks_return_)
                return "";
            if (is_listing_)
                check_end();
        } catch (Error& error) {
            error.add_place(decoder_.place());
            throw;
        }
        return has_returned_ ? "" : "warning: the code does not end with ret, so the text may be cut off\n";
    }

private:
    void check(const tpf::Instruction& instruction) {
        const Opcode opcode = instruction.opcode;
        depth_ += (opens_block(opcode) ? 1 : 0) - (closes_block(opcode) ? 1 : 0);
        has_returned_ = opcode == Opcode::ret && depth_ <= 0;
        if (opcode == Opcode::dcl_stream) {
            stream_ = instruction.operands[0].indices[0].offset;
        } else if (opcode >= Opcode::hs_control_point_phase && opcode <= Opcode::hs_join_phase) {
            writes_patch_constants_ = opcode != Opcode::hs_control_point_phase;
        } else if (declares_varying(opcode)) {
            declare(instruction.operands[0]);
        } else if (opcode != Opcode::dcl_indexrange) {
            for (uint32_t i = 0; i < instruction.operand_count; ++i)
                check_use(instruction.operands[i], i >= tpf::info(opcode).destinations.size());
            for (uint32_t i = 0; i < instruction.relative_count; ++i)
                check_use(instruction.relatives[i], true);
        }
    }

    static const tpf::Index& register_of(const tpf::Operand& operand) {
        return operand.indices[std::max(operand.index_count(), 1U) - 1];
    }

    static std::string name_of(const tpf::Operand& operand) {
        return formatted("{}{}", tpf::register_name(operand.type()), register_of(operand).offset);
    }

    uint32_t& declared(SignatureMember member, uint32_t index) { return declared_[{&(signatures_.*member), index}]; }

    void declare(const tpf::Operand& operand) {
        const SignatureMember member = signature_of(operand.type(), writes_patch_constants_);
        if (!member) {
            declared_types_.insert(operand.type());
            return;
        }
        const uint32_t index = register_of(operand).offset;
        declared(member, index) |= operand.mask;
        uint32_t unlisted = operand.mask;
        for (const container::SignatureElement& element : signatures_.*member) {
            if (element.register_index == index &&
                element.stream == (operand.type() == RegisterType::output ? stream_ : 0))
                unlisted &= ~uint32_t{element.mask};
        }
        // Hand-written code often declares a whole register where the table lists only part of it.
        if (unlisted != 0 && (is_listing_ || unlisted == operand.mask))
            malformed("the signature's table lacks a row for {}", name_of(operand));
    }

    void check_use(const tpf::Operand& operand, bool is_source) {
        if (element_of_output(operand.type()) && !declared_types_.contains(operand.type()))
            malformed("{} is not declared", tpf::register_name(operand.type()));
        const SignatureMember member = signature_of(operand.type(), writes_patch_constants_);
        if (!member || register_of(operand).is_relative())
            return;
        const uint32_t index = register_of(operand).offset;
        const uint32_t used = components_of(operand, is_source);
        const uint32_t known = declared(member, index);
        if ((used & ~known) == 0)
            return;

        // A swizzle may name components that the instruction ignores, so only whole elements count as undeclared.
        uint32_t in_other_rows = 0;
        for (const container::SignatureElement& element : signatures_.*member) {
            if (element.register_index == index && !(element.mask & known))
                in_other_rows |= element.mask & used;
        }
        // The reader needs only the table's row for an output or a control point, and hand-written code relies on that.
        const bool needs_only_row = !is_source || decoder_.program_type() > tpf::ProgramType::vertex;
        if (in_other_rows ? is_listing_ || !(needs_only_row || (used & known)) : !(used & known))
            malformed("{} is not declared", name_of(operand));
    }

    void check_end() {
        if (!has_returned_)
            malformed("the listing is cut off, since it does not end with a ret outside all blocks");
        if (decoder_.program_type() != tpf::ProgramType::hull)
            return;
        // Each phase ends with ret, so only the table shows that a phase is missing.
        for (const container::SignatureElement& element : signatures_.patch_constant) {
            const uint32_t written = element.mask & ~element.usage_mask;
            if (written && !(written & declared(&container::Signatures::patch_constant, element.register_index)))
                malformed("the listing is cut off, since no phase declares the patch constant in o{}",
                          element.register_index);
        }
    }

    tpf::Decoder decoder_;
    container::Signatures signatures_;
    bool is_listing_;
    bool lacks_return_;
    /// The declared components of each register of a signature, in any phase or stream.
    std::map<std::pair<const container::Signature*, uint32_t>, uint32_t> declared_;
    std::set<RegisterType> declared_types_;
    uint32_t stream_ = 0;
    int32_t depth_ = 0;
    bool writes_patch_constants_ = false;
    bool has_returned_ = false;
};

} // namespace

std::string check_completeness(const container::Container& container, const container::Part& code,
                               const Assembly& assembly) {
    return CompletenessCheck(container, code, assembly).run();
}

} // namespace d3dspv::d3dasm
