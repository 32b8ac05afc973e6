#include "d3dasm/print_operand.h"

#include "d3dasm/numbers.h"

namespace d3dspv::d3dasm {
namespace {

using tpf::RegisterType;

std::string number_text(uint32_t bits, NumberForm form) {
    switch (form) {
    case NumberForm::real: return float_text(bits);
    case NumberForm::integer: return integer_text(bits);
    case NumberForm::bits: return bits == 0 ? "0" : hex_text(bits);
    default: return untyped_text(bits);
    }
}

/// Whether the first index follows the name with no brackets, as in r0 and cb0[1] but not v[0][1].
bool is_numbered(const tpf::Operand& operand) {
    if (operand.index_count() == 0 || operand.indices[0].is_relative())
        return false;
    switch (operand.type()) {
    case RegisterType::immediate_constant_buffer:
    case RegisterType::this_pointer: return false;
    case RegisterType::input:
    case RegisterType::input_control_point:
    case RegisterType::output_control_point: return operand.index_count() == 1;
    default: return true;
    }
}

} // namespace

std::string mask_text(uint32_t mask) {
    std::string text;
    for (uint32_t i = 0; i < 4; ++i) {
        if (bit_field(mask, i, 1))
            text += component_letters[i];
    }
    return text;
}

void OperandPrinter::print(const tpf::Operand& operand, const OperandUse& use) {
    const std::string_view bar = operand.absolute() ? "|" : "";
    listing_.add(operand.negated() ? "-" : "");
    listing_.add(bar);
    if (operand.type() == RegisterType::immediate32 || operand.type() == RegisterType::immediate64) {
        print_literal(operand, use.form);
    } else {
        print_register(operand, use.role);
        print_components(operand, use.role);
    }
    print_annotations(operand, use);
    listing_.add(bar);
}

void OperandPrinter::print_literal(const tpf::Operand& operand, NumberForm form) {
    const bool is_double = operand.type() == RegisterType::immediate64;
    const uint32_t word_count = operand.component_count() == 4 ? 4 : 1;
    listing_.add(tpf::register_name(operand.type()));
    listing_.add("(");
    for (uint32_t i = 0; i < word_count; i += is_double ? 2 : 1) {
        if (i != 0)
            listing_.add(form == NumberForm::untyped && !is_double ? "," : ", ");
        const uint32_t low = operand.immediate[i];
        listing_.add(Style::number,
                     is_double ? double_text(uint64_t{operand.immediate[i + 1]} << 32 | low) : number_text(low, form));
    }
    listing_.add(")");
}

void OperandPrinter::print_register(const tpf::Operand& operand, Role role) {
    const bool is_range = has_ranges_ && is_bound(operand.type());
    std::string name(tpf::register_name(operand.type()));
    if (is_range || (role == Role::subject && operand.type() == RegisterType::constant_buffer)) {
        for (char& letter : name)
            letter = static_cast<char>(letter - 'a' + 'A');
    }
    uint32_t next_index = 0;
    if (is_numbered(operand))
        append(name, "{}", operand.indices[next_index++].offset);
    listing_.add(Style::register_name, name);

    if (is_range && role == Role::subject) {
        const uint32_t last = operand.indices[2].offset;
        listing_.add(formatted("[{}:{}]", operand.indices[1].offset, last == unbounded ? "*" : formatted("{}", last)));
        return;
    }
    for (; next_index < operand.index_count(); ++next_index)
        print_index(operand.indices[next_index]);
}

void OperandPrinter::print_index(const tpf::Index& index) {
    listing_.add("[");
    if (index.is_relative()) {
        print(instruction_.relatives[index.relative], {});
        listing_.add(formatted(" + {}]", static_cast<int32_t>(index.offset)));
    } else {
        listing_.add(formatted("{}]", index.offset));
    }
}

void OperandPrinter::print_components(const tpf::Operand& operand, Role role) {
    if (operand.component_count() != 4 || (role == Role::subject && is_bound(operand.type())))
        return;
    std::string text = ".";
    if (role != Role::source) {
        text += operand.mask == 0 ? empty_mask : mask_text(operand.mask);
    } else {
        for (uint32_t i = 0; i < (operand.selection() == tpf::Selection::one ? 1U : 4U); ++i)
            text += component_letters[operand.component(i)];
    }
    listing_.add(text);
}

void OperandPrinter::print_annotations(const tpf::Operand& operand, const OperandUse& use) {
    const uint32_t precision = operand.min_precision();
    if (use.converted_to && *use.converted_to != precision)
        listing_.add(Style::keyword,
                     formatted(" {{{} as {}}}", names::precisions[precision], names::precisions[*use.converted_to]));
    else if (precision != 0)
        listing_.add(Style::keyword, formatted(" {{{}}}", names::precisions[precision]));
    if (operand.non_uniform())
        listing_.add(Style::keyword, " { nonuniform }");
}

} // namespace d3dspv::d3dasm
