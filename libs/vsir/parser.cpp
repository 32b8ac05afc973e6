#include "base/bytes.h"
#include "base/float_mode.h"
#include "vsir/builder.h"
#include "vsir/scanner.h"
#include "vsir/text.h"

#include <algorithm>
#include <charconv>
#include <map>

namespace d3dspv::vsir {
namespace {

constexpr uint32_t max_operands = SampleOperand::count + 1;

class Parser {
public:
    explicit Parser(std::string_view text) : scanner_(text) {}

    Module run() {
        try {
            parse_lines();
        } catch (Error& error) {
            error.add_place(formatted("line {}", std::max(1U, scanner_.line_number())));
            throw;
        }
        check_names_are_defined();
        return std::move(module_);
    }

private:
    /// A value or block that the text names. It may be used before it is defined.
    template <typename Id>
    struct Named {
        Id id;
        bool is_defined = false;
    };

    void parse_lines() {
        scanner_.next_line();
        parse_header();
        bool more = scanner_.next_line();
        while (more && parse_declaration())
            more = scanner_.next_line();
        do
            parse_block();
        while (scanner_.next_line());
    }

    void check_names_are_defined() const {
        for (const auto& [name, value] : values_) {
            if (!value.is_defined)
                malformed("the value {} is never defined", printable(name));
        }
        for (const auto& [name, block] : blocks_) {
            if (!block.is_defined)
                malformed("the block {} is never defined", printable(name));
        }
    }

    /// Reads `name=value` pairs to the end of the line, given one of the for_each functions of names.h.
    template <typename ForEach>
    void parse_fields(ForEach for_each) {
        while (!scanner_.peek().empty()) {
            bool found = false;
            for_each([&]<typename Field>(const char* name, Field& field) {
                if (found || !scanner_.accept(name))
                    return;
                found = true;
                if constexpr (std::is_same_v<Field, bool>) {
                    field = true;
                } else {
                    scanner_.expect("=");
                    if constexpr (std::is_same_v<Field, ResourceId>)
                        field = ResourceId{take_declared('r', module_.resources.size())};
                    else if constexpr (std::is_same_v<Field, BindingId>)
                        // A table of offsets is declared after the views that it serves.
                        field = BindingId{take_declared('d', static_cast<uint32_t>(limits::resources.most))};
                    else if constexpr (std::is_enum_v<Field>)
                        field = scanner_.take_name<Field>();
                    else
                        field = take_word();
                }
            });
            if (!found)
                scanner_.expected("a field of the declaration");
        }
    }

    uint32_t take_word(uint32_t most = 0xffffffff) { return static_cast<uint32_t>(scanner_.take_number(most)); }

    void parse_header() {
        scanner_.expect("shader");
        module_.properties.stage = scanner_.take_name<Stage>();
        module_.level = scanner_.accept_name<Level>().value_or(Level::read);
        module_.form = scanner_.accept_name<Form>().value_or(Form::unstructured);
        parse_fields([&](auto visit) { for_each_property(module_.properties, visit); });
    }

    bool parse_declaration() {
        if (scanner_.accept("resource")) {
            scanner_.expect(formatted("r{}", module_.resources.size()));
            limits::resources.check(module_.resources.size() + 1);
            Resource resource{scanner_.take_name<RegisterClass>(), scanner_.take_name<ResourceKind>()};
            parse_fields([&](auto visit) { for_each_resource_field(resource, visit); });
            module_.resources.add(resource);
        } else if (scanner_.accept("binding")) {
            scanner_.expect(formatted("d{}", module_.bindings.size()));
            Binding binding{scanner_.take_name<Role>(), scanner_.take_name<BindingKind>()};
            parse_fields([&](auto visit) { for_each_binding_field(binding, visit); });
            module_.add_binding(binding);
        } else if (scanner_.accept("unkept")) {
            module_.unkept_rules.set(take_rule());
        } else if (scanner_.accept("varying")) {
            scanner_.expect(formatted("v{}", module_.varyings.size()));
            Varying varying{.direction = scanner_.take_name<Direction>(), .type = scanner_.take_type()};
            parse_fields([&](auto visit) { for_each_varying_field(varying, visit); });
            module_.add_varying(varying);
        } else if (scanner_.accept("register")) {
            SystemRegister held;
            held.direction = scanner_.take_name<Direction>();
            held.value = scanner_.take_name<SystemValue>();
            parse_fields([&](auto visit) { for_each_register_field(held, visit); });
            module_.system_registers.push_back(held);
        } else if (scanner_.accept("array")) {
            scanner_.expect(formatted("a{}", module_.arrays.size()));
            limits::arrays.check(module_.arrays.size() + 1);
            module_.arrays.add(
                {scanner_.take_name<Storage>(), scanner_.take_type(),
                 take_word(static_cast<uint32_t>(limits::array_length.most)), parse_parenthesised(),
                 scanner_.accept("zero"),
                 scanner_.accept("padding") ? take_word(static_cast<uint32_t>(limits::array_length.most)) : 0});
        } else if (scanner_.accept("temp")) {
            scanner_.expect(formatted("t{}", module_.temps.size()));
            module_.temps.add({scanner_.take_type(), scanner_.accept("per_iteration")});
        } else {
            return false;
        }
        return true;
    }

    uint32_t take_rule() {
        for (uint32_t rule = 0; rule < rule_count; ++rule) {
            if (scanner_.accept(rule_names[rule]))
                return rule;
        }
        scanner_.expected("the name of a rule");
    }

    Named<BlockId>& take_block() {
        if (scanner_.peek().empty())
            scanner_.expected("a block");
        const auto [entry, is_new] = blocks_.try_emplace(scanner_.take());
        if (is_new)
            entry->second.id = module_.add_block();
        return entry->second;
    }

    Named<ValueId>& take_named_value() {
        const auto [entry, is_new] = values_.try_emplace(scanner_.take());
        if (is_new)
            entry->second.id = module_.values.add({});
        return entry->second;
    }

    template <typename Id>
    static Id define(Named<Id>& named) {
        if (std::exchange(named.is_defined, true))
            malformed("this name is defined twice");
        return named.id;
    }

    void parse_block() {
        const BlockId block = define(take_block());
        scanner_.expect(":");
        module_.layout.push_back(block);
        builder_.append_to(block);
        std::vector<ValueId> phis;
        for (;;) {
            scanner_.next_line();
            if (const auto exit = scanner_.accept_name<Exit>()) {
                parse_terminator(block, *exit);
                break;
            }
            const ValueId value = parse_instruction();
            if (module_.values[value].op == Op::phi)
                phis.push_back(value);
            else
                builder_.link(value);
        }
        module_.blocks[block].phis = module_.add_list(phis);
    }

    ValueId parse_instruction() {
        Instruction instruction;
        ValueId value = ValueId::none;
        if (scanner_.peek().starts_with('%')) {
            value = define(take_named_value());
            scanner_.expect("=");
            instruction.type = scanner_.take_type();
        } else {
            value = module_.values.add({});
        }
        instruction.op = take_op();
        while (const auto bit = find_word(flag_names, scanner_.peek())) {
            instruction.flags = static_cast<uint8_t>(instruction.flags | 1U << *bit);
            scanner_.take();
        }
        if (const OpInfo& op = info(instruction.op); op.subject != Immediate::none) {
            scanner_.expect("[");
            instruction.immediate = parse_immediate(op.subject, instruction.type);
            if (op.detail != Immediate::none)
                instruction.immediate |= parse_immediate(op.detail, instruction.type) << 16;
            scanner_.expect("]");
        }
        const std::vector<ValueId> operands = scanner_.peek().empty() ? std::vector<ValueId>{} : parse_list();
        if (operands.size() > max_operands)
            malformed("the instruction has {} operands", operands.size());
        instruction.operand_count = static_cast<uint8_t>(operands.size());
        instruction.first_operand = module_.add_list(operands).first;
        module_.values[value] = instruction;
        module_.note_instruction(value);
        return value;
    }

    Op take_op() {
        for (uint32_t index = 0; index < op_count; ++index) {
            // Constants are written as operands.
            if (const auto op = static_cast<Op>(index);
                (op == Op::phi || family_of(op) != Family::value) && scanner_.accept(info(op).name))
                return op;
        }
        scanner_.expected("an operation or a terminator");
    }

    uint32_t take_declared(char letter, uint32_t count) {
        const auto index =
            scanner_.peek().starts_with(letter) ? Scanner::to_number(scanner_.peek().substr(1)) : std::nullopt;
        if (!index || *index >= count)
            scanner_.expected(formatted("a declared name such as {}0", letter));
        scanner_.take();
        return static_cast<uint32_t>(*index);
    }

    uint32_t parse_immediate(Immediate kind, Type type) {
        switch (kind) {
        case Immediate::temp: return take_declared('t', module_.temps.size());
        case Immediate::array: return take_declared('a', module_.arrays.size());
        case Immediate::varying: return take_declared('v', module_.varyings.size());
        case Immediate::resource:
            return module_.level < Level::bound ? take_declared('r', module_.resources.size())
                                                : take_declared('d', module_.bindings.size());
        case Immediate::system_value: return number(scanner_.take_name<SystemValue>());
        case Immediate::atomic: return number(scanner_.take_name<Atomic>());
        case Immediate::reduction: return number(scanner_.take_name<Reduction>());
        case Immediate::ray_state: return number(scanner_.take_name<RayState>());
        case Immediate::components: {
            uint32_t pattern = 0;
            for (uint32_t i = 0; i < type.count(); ++i)
                pattern |= take_word(7) << (8 * i);
            return pattern;
        }
        default: return take_word(0xffff);
        }
    }

    void parse_terminator(BlockId block, Exit exit) {
        if (exit == Exit::jump) {
            module_.set_jump(block, parse_edge());
        } else if (exit == Exit::branch) {
            const ValueId condition = parse_value();
            scanner_.expect(",");
            const Edge if_true = parse_edge();
            scanner_.expect(",");
            module_.set_branch(block, condition, if_true, parse_edge());
        } else if (exit == Exit::switch_) {
            parse_switch(block);
        }
        Terminator& terminator = module_.blocks[block].terminator;
        terminator.exit = exit;
        terminator.hint = scanner_.accept_name<Hint>().value_or(Hint::none);
        terminator.loop_hint = scanner_.accept_name<LoopHint>().value_or(LoopHint::none);
        const BlockId merge = scanner_.accept("merge") ? take_block().id : BlockId::none;
        const BlockId continue_target = scanner_.accept("continue") ? take_block().id : BlockId::none;
        module_.blocks[block].merge = merge;
        module_.blocks[block].continue_target = continue_target;
    }

    void parse_switch(BlockId block) {
        const ValueId selector = parse_value();
        std::vector<Edge> edges;
        std::vector<SwitchCase> cases;
        scanner_.expect(",");
        do {
            while (const auto label = Scanner::to_number(scanner_.peek())) {
                cases.push_back({*label, size32(edges)});
                scanner_.take();
            }
            edges.push_back(parse_edge());
        } while (scanner_.accept(","));
        module_.set_switch(block, selector, edges, cases);
    }

    Edge parse_edge() {
        const BlockId target = take_block().id;
        return {target, module_.add_list(parse_parenthesised())};
    }

    std::vector<ValueId> parse_list() {
        std::vector<ValueId> values;
        do
            values.push_back(parse_value());
        while (scanner_.accept(","));
        return values;
    }

    std::vector<ValueId> parse_parenthesised() {
        if (!scanner_.accept("("))
            return {};
        std::vector<ValueId> values = parse_list();
        scanner_.expect(")");
        return values;
    }

    ValueId parse_value() {
        if (scanner_.peek().starts_with('%'))
            return take_named_value().id;
        if (scanner_.accept("_"))
            return ValueId::none;
        if (scanner_.accept("undefined")) {
            scanner_.expect(":");
            return undefined(module_, scanner_.take_type());
        }
        if (!scanner_.accept("("))
            return parse_scalar();
        std::vector<ValueId> components;
        do {
            components.push_back(parse_scalar());
            if (components.size() > 4 || module_.type_of(components.back()) != module_.type_of(components[0]))
                malformed("a constant vector must have at most four components, all of one type");
        } while (scanner_.accept(","));
        scanner_.expect(")");
        return constant_vector(module_, components);
    }

    ValueId parse_scalar() {
        const std::string_view word = scanner_.take();
        if (word == "true" || word == "false")
            return constant(module_, boolean, word == "true");
        const Type type = scanner_.accept(":") ? scanner_.take_type().element() : u32;
        std::optional<uint64_t> bits;
        if (!type.is_float() || word.starts_with("0x")) {
            bits = Scanner::to_number(word);
        } else if (type == f32) {
            float value = 0;
            const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
            if (error == std::errc{} && end == word.data() + word.size())
                bits = std::bit_cast<uint32_t>(value);
        }
        if (!bits || *bits > low_bits(type.bits()) || type.is_matrix())
            malformed("expected a value of type {}, but found \"{}\"", type_name(type), printable(word));
        return constant(module_, type, *bits);
    }

    Scanner scanner_;
    Module module_;
    Builder builder_{module_};
    std::map<std::string_view, Named<ValueId>> values_;
    std::map<std::string_view, Named<BlockId>> blocks_;
};

} // namespace

Module parse(std::string_view text) {
    const DefaultFloatMode mode;
    return Parser(text).run();
}

} // namespace d3dspv::vsir
