#include "robustness/nesting.h"

#include "dxil/llvm_codes.h"
#include "robustness/inputs.h"

namespace d3dspv::test {
namespace {

using namespace dxil;
using Code = InstructionCode;

Source dxbc(const std::string& code) {
    return assembly("ps_5_0\ndcl_input_ps constant v0.x\ndcl_output o0.x\n" + code);
}

Source around(const char* start, const char* end, size_t depth) {
    return dxbc(repeated(start, depth) + "mov o0.x, v0.x\n" + repeated(end, depth) + "ret\n");
}

std::string calls(size_t depth) {
    return "call l0\nret\n" + repeated("label l#\ncall l@\nret\n", depth - 1) + "label l" + std::to_string(depth - 1) +
           "\nret\n";
}

/// The entry point counts as a call.
Source dxil_calls(size_t depth) {
    constexpr uint64_t explicit_type = 1U << 15;
    Dxil shader;
    for (size_t i = 0; i < depth; ++i) {
        Dxil::Records& code = shader.functions.emplace_back(1, Dxil::record(Code::declare_blocks, 1));
        if (i + 1 < depth)
            code.push_back(Dxil::record(Code::call, 0, explicit_type, Dxil::function_type, depth + 2 - (i + 1)));
        code.push_back(Dxil::record(Code::return_));
    }
    return shader.source();
}

/// A variable of arrays within arrays, which has an initial value, and is loaded, selected and stored whole.
Source dxil_types(size_t depth) {
    enum { variable = 1, one };
    Dxil shader;
    uint64_t type = Dxil::i32;
    uint64_t value = one;
    for (size_t i = 0; i < depth; ++i) {
        shader.types.push_back(Dxil::record(TypeCode::array, 1, std::exchange(type, Dxil::first_own_type + i)));
        shader.constants.push_back(Dxil::record(ConstantCode::set_type, type));
        shader.constants.push_back(Dxil::record(ConstantCode::aggregate, std::exchange(value, one + 2 + i)));
    }
    shader.globals = {Dxil::record(ModuleCode::global, type, 2, value + 1, 0, 0)};
    shader.constants.push_back(Dxil::record(ConstantCode::set_type, Dxil::i1));
    shader.constants.push_back(Dxil::record(ConstantCode::null));
    const uint64_t loaded = value + 2;
    shader.functions = {{Dxil::record(Code::declare_blocks, 1), Dxil::record(Code::load, loaded - variable, type, 0, 0),
                         Dxil::record(Code::select, 1, 3, 2), Dxil::record(Code::store, loaded + 2 - variable, 1, 0, 0),
                         Dxil::record(Code::return_)}};
    return shader.source();
}

/// A store through casts of casts of a pointer.
Source dxil_expressions(size_t depth) {
    enum { variable = 1, one };
    constexpr uint64_t pointer = Dxil::first_own_type;
    Dxil shader{.types = {Dxil::record(TypeCode::pointer, Dxil::i32, 0)},
                .globals = {Dxil::record(ModuleCode::global, Dxil::i32, 2, 0, 0, 0)},
                .constants = {Dxil::record(ConstantCode::set_type, pointer)}};
    uint64_t value = variable;
    for (size_t i = 0; i < depth; ++i)
        shader.constants.push_back(
            Dxil::record(ConstantCode::cast, CastCode::bitcast, pointer, std::exchange(value, one + 2 + i)));
    shader.functions = {{Dxil::record(Code::declare_blocks, 1), Dxil::record(Code::store, 1, value + 1 - one, 0, 0),
                         Dxil::record(Code::return_)}};
    return shader.source();
}

} // namespace

std::vector<Nesting> nestings() {
    return {
        {"ifs", [](size_t depth) { return around("if_nz v0.x\n", "endif\n", depth); }, 1000},
        {"loops", [](size_t depth) { return around("loop\n", "breakc_z v0.x\nendloop\n", depth); }, 1000},
        {"switches", [](size_t depth) { return around("switch v0.x\ncase l(#)\n", "break\nendswitch\n", depth); },
         1000},
        {"calls in DXBC", [](size_t depth) { return dxbc(calls(depth)); }, 32},
        {"calls in shader model 3", [](size_t depth) { return assembly("ps_3_0\n" + calls(depth)); }, 32},
        {"calls in DXIL", dxil_calls, 32},
        {"types and constants", dxil_types, 32},
        {"constant expressions", dxil_expressions, 32},
    };
}

} // namespace d3dspv::test
