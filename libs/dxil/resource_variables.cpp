#include "dxil/resource_variables.h"

namespace d3dspv::dxil {
namespace {

using namespace vsir;
using Kind = Value::Kind;

/// Returns how many resources an array holds, counting all its dimensions.
uint32_t count_of(const TypeTable& types, TypeId id) {
    const LlvmType& type = types[id];
    return type.kind == TypeKind::array ? static_cast<uint32_t>(type.length) * count_of(types, type.element) : 1;
}

} // namespace

void ResourceVariables::mark(const EntryPoint& entry_point) {
    is_library_ = true;
    for (uint32_t resource = 0; resource < entry_point.variables.size(); ++resource) {
        Value* variable = &values_[entry_point.variables[resource].value_number()];
        // From shader model 6.6 the variable is a handle, and the metadata casts it to the resource's type.
        if (variable->kind == Kind::cast_expression)
            variable = &values_[bitcode::Record{0, values_.operands(*variable)}[2]];
        if (variable->kind == Kind::constant_global || variable->kind == Kind::private_global)
            *variable = {Kind::resource_variable, variable->type, builder_.uint(0), resource};
    }
}

bool ResourceVariables::resolve(Value& value, uint32_t depth) {
    limits::type_nesting.check(depth);
    if (value.kind != Kind::gep_expression && value.kind != Kind::cast_expression)
        return value.kind == Kind::resource_variable;
    // A cast has its operand last. A getelementptr has pairs of a type and a value, perhaps after one more type.
    const std::span<const uint64_t> operands = values_.operands(value);
    const size_t base = value.kind == Kind::cast_expression ? 2 : operands.size() % 2 + 1;
    if (base >= operands.size() || !resolve(values_[operands[base]], depth + 1))
        return false;
    std::vector<Value> indices;
    for (size_t i = base + 2; i < operands.size(); i += 2) {
        indices.push_back(values_[operands[i]]);
        if (!values_.integer(indices.back()))
            unsupported("a constant expression as an index");
    }
    value = index(values_[operands[base]], indices);
    return true;
}

Value ResourceVariables::index(const Value& variable, std::span<Value> indices) {
    Value element = variable;
    for (size_t i = 0; i < indices.size() && (i == 0 || types_[element.type].kind == TypeKind::array); ++i) {
        if (i != 0)
            element.type = types_[element.type].element;
        const std::optional<uint64_t> known = values_.integer(indices[i]);
        const ValueId step = known ? builder_.constant(u32, *known) : scalars_.converted(indices[i], Scalar::u32);
        element.id = builder_.add(element.id, builder_.multiply(step, count_of(types_, element.type)));
    }
    return element;
}

/// Loads a handle. A library says only after the code whether an index is uniform. Rays diverge, so every dynamic index
/// is treated as non-uniform.
Value ResourceVariables::load(const Value& variable) {
    const ResourceId resource{static_cast<uint32_t>(variable.data)};
    if (!builder_.module().resources[resource].is_array())
        return handles_.value_of(variable.type, {resource});
    return handles_.value_of(variable.type, {resource, variable.id, !known_bits(builder_.module(), variable.id)});
}

} // namespace d3dspv::dxil
