#include "base/bytes.h"
#include "base/float_mode.h"
#include "vsir/names.h"
#include "vsir/text.h"

namespace d3dspv::vsir {
namespace {

class Printer {
public:
    explicit Printer(const Module& module)
        : module_(module), value_numbers_(module.values.size()), block_numbers_(module.blocks.size()) {}

    std::string run() {
        assign_numbers();
        print_declarations();
        for (const BlockId block : module_.layout)
            print_block(block);
        return std::move(text_);
    }

private:
    void assign_numbers() {
        uint32_t next_value = 1;
        uint32_t next_block = 0;
        for (const BlockId block : module_.layout) {
            block_numbers_[block] = next_block++;
            for (const ValueId phi : module_.list(module_.blocks[block].phis))
                value_numbers_[phi] = next_value++;
            for (const ValueId value : module_.instructions(block)) {
                if (!module_.type_of(value).is_none())
                    value_numbers_[value] = next_value++;
            }
        }
    }

    /// Prints a field unless it has its default value.
    template <typename Field>
    void print_field(const char* name, Field value, Field usual = {}) {
        if (value == usual)
            return;
        if constexpr (std::is_same_v<Field, bool>)
            append(text_, " {}", name);
        else if constexpr (std::is_enum_v<Field>)
            append(text_, " {}={}", name, name_of(value));
        else
            append(text_, " {}={}", name, value);
    }

    void print_field(const char* name, ResourceId id, ResourceId) {
        if (id != ResourceId::none)
            append(text_, " {}=r{}", name, number(id));
    }

    void print_field(const char* name, BindingId id, BindingId) {
        if (id != BindingId::none)
            append(text_, " {}=d{}", name, number(id));
    }

    void print_declarations() {
        const auto field = [this](const char* name, auto value) {
            const bool defaults_to_one = std::string_view(name) == "count" || std::string_view(name) == "offset_stride";
            print_field(name, value, defaults_to_one ? decltype(value){1} : decltype(value){});
        };
        append(text_, "shader {} {} {}", name_of(module_.properties.stage), name_of(module_.level),
               name_of(module_.form));
        for_each_property(module_.properties, field);
        for (uint32_t rule = 0; rule < rule_count; ++rule) {
            if (module_.unkept_rules[rule])
                append(text_, "\nunkept {}", rule_names[rule]);
        }
        for (const ResourceId id : module_.resources.ids()) {
            const Resource& resource = module_.resources[id];
            append(text_, "\nresource r{} {} {}", number(id), name_of(resource.register_class), name_of(resource.kind));
            for_each_resource_field(resource, field);
        }
        for (const BindingId id : module_.bindings.ids()) {
            const Binding& binding = module_.bindings[id];
            append(text_, "\nbinding d{} {} {}", number(id), name_of(binding.role), name_of(binding.kind));
            for_each_binding_field(binding, field);
        }
        for (const VaryingId id : module_.varyings.ids()) {
            const Varying& varying = module_.varyings[id];
            append(text_, "\nvarying v{} {} {}", number(id), name_of(varying.direction), type_name(varying.type));
            for_each_varying_field(varying, field);
        }
        for (const SystemRegister& held : module_.system_registers) {
            append(text_, "\nregister {} {}", name_of(held.direction), name_of(held.value));
            for_each_register_field(held, field);
        }
        for (const ArrayId id : module_.arrays.ids()) {
            const Array& array = module_.arrays[id];
            append(text_, "\narray a{} {} {} {}", number(id), name_of(array.storage), type_name(array.element),
                   array.length);
            print_parenthesised(array.initial, " (");
            print_field("zero", array.starts_as_zero);
            if (array.padding != 0)
                append(text_, " padding {}", array.padding);
        }
        for (const TempId id : module_.temps.ids())
            append(text_, "\ntemp t{} {}{}", number(id), type_name(module_.temps[id].type),
                   module_.temps[id].is_per_iteration ? " per_iteration" : "");
        text_ += '\n';
    }

    void print_block(BlockId id) {
        const Block& block = module_.blocks[id];
        append(text_, "b{}:\n", block_numbers_[id]);
        for (const ValueId phi : module_.list(block.phis))
            print_instruction(phi);
        for (const ValueId value : module_.instructions(id))
            print_instruction(value);
        print_terminator(block.terminator);
        if (block.merge != BlockId::none)
            append(text_, " merge b{}", block_numbers_[block.merge]);
        if (block.is_loop_header())
            append(text_, " continue b{}", block_numbers_[block.continue_target]);
        text_ += '\n';
    }

    void print_terminator(const Terminator& terminator) {
        append(text_, "    {}", name_of(terminator.exit));
        const char* separator = " ";
        if (terminator.condition != ValueId::none) {
            text_ += std::exchange(separator, ", ");
            print_value(terminator.condition);
        }
        std::vector<std::string> labels(terminator.edges.count);
        for (const SwitchCase& label : module_.cases(terminator))
            append(labels[label.edge], "{} ", label.label);
        for (uint32_t i = 0; i < terminator.edges.count; ++i) {
            const Edge& edge = module_.edges[terminator.edges[i]];
            append(text_, "{}{}b{}", std::exchange(separator, ", "), labels[i], block_numbers_[edge.target]);
            print_parenthesised(module_.list(edge.arguments), "(");
        }
        if (terminator.hint != Hint::none)
            append(text_, " {}", name_of(terminator.hint));
        if (terminator.loop_hint != LoopHint::none)
            append(text_, " {}", name_of(terminator.loop_hint));
    }

    void print_instruction(ValueId value) {
        const Instruction& instruction = module_.values[value];
        const OpInfo& op = info(instruction.op);
        text_ += "    ";
        if (!instruction.type.is_none())
            append(text_, "%{} = {} ", value_numbers_[value], type_name(instruction.type));
        text_ += op.name;
        for (uint32_t bit = 0; instruction.flags >> bit; ++bit) {
            if (instruction.flags >> bit & 1)
                append(text_, " {}", word_at(flag_names, bit));
        }
        if (op.subject != Immediate::none) {
            text_ += " [";
            print_immediate(op.subject, op.detail == Immediate::none ? instruction.immediate : instruction.subject(),
                            instruction.type);
            if (op.detail != Immediate::none) {
                text_ += ' ';
                print_immediate(op.detail, instruction.detail(), instruction.type);
            }
            text_ += ']';
        }
        print_list(module_.operands(value), " ");
        text_ += '\n';
    }

    void print_immediate(Immediate kind, uint32_t value, Type type) {
        switch (kind) {
        case Immediate::none:
        case Immediate::number: append(text_, "{}", value); break;
        case Immediate::components:
            for (uint32_t i = 0; i < type.count(); ++i)
                append(text_, "{}{}", i ? " " : "", bit_field(value, 8 * i, 8));
            break;
        case Immediate::temp: append(text_, "t{}", value); break;
        case Immediate::array: append(text_, "a{}", value); break;
        case Immediate::varying: append(text_, "v{}", value); break;
        case Immediate::resource: append(text_, "{}{}", module_.level < Level::bound ? 'r' : 'd', value); break;
        case Immediate::system_value: text_ += name_of(static_cast<SystemValue>(value)); break;
        case Immediate::atomic: text_ += name_of(static_cast<Atomic>(value)); break;
        case Immediate::reduction: text_ += name_of(static_cast<Reduction>(value)); break;
        case Immediate::ray_state: text_ += name_of(static_cast<RayState>(value)); break;
        }
    }

    void print_list(std::span<const ValueId> values, const char* opening) {
        for (const ValueId value : values) {
            text_ += std::exchange(opening, ", ");
            print_value(value);
        }
    }

    void print_parenthesised(std::span<const ValueId> values, const char* opening) {
        print_list(values, opening);
        if (!values.empty())
            text_ += ')';
    }

    void print_value(ValueId value) {
        const Instruction& instruction = module_.values[value];
        switch (instruction.op) {
        case Op::none: text_ += '_'; break;
        case Op::undefined: append(text_, "undefined:{}", type_name(instruction.type)); break;
        case Op::constant: print_scalar(instruction); break;
        case Op::constant_vector:
            for (uint32_t i = 0; i < instruction.operand_count; ++i) {
                text_ += i ? ", " : "(";
                print_scalar(module_.values[module_.operand(value, i)]);
            }
            text_ += ')';
            break;
        default: append(text_, "%{}", value_numbers_[value]);
        }
    }

    void print_scalar(const Instruction& constant) {
        const Type type = constant.type;
        const uint64_t bits = module_.bits_of(constant);
        const auto single = std::bit_cast<float>(constant.immediate);
        if (type.is_bool())
            text_ += bits ? "true" : "false";
        else if (type == u32)
            append(text_, "{}", bits);
        else if (type.is_integer())
            append(text_, "{}:{}", bits, type_name(type));
        else if (type == f32 && (is_normal_float(constant.immediate) || bits == 0))
            append(text_, "{}:f32", single);
        else
            append(text_, "{:#x}:{}", bits, type_name(type));
    }

    const Module& module_;
    IdVector<ValueId, uint32_t> value_numbers_;
    IdVector<BlockId, uint32_t> block_numbers_;
    std::string text_;
};

} // namespace

std::string print(const Module& module) {
    const DefaultFloatMode mode;
    return Printer(module).run();
}

} // namespace d3dspv::vsir
