// Handles that meet in a select or a phi. DXC merges their indices instead, so the records are written out.
#include "dxil/llvm_codes.h"
#include "robustness/inputs.h"
#include "support/spirv.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using namespace dxil;
using Code = InstructionCode;

/// Chooses by lane between two buffers of the heap, of which only the second is marked, and counts with the result.
Source choice_of_buffers(bool annotates_first) {
    enum : uint64_t { pointer = Dxil::first_own_type, handle, properties, create, annotate, is_first, count };
    enum : uint64_t { callee = 1, one, four, no, yes, from_heap, annotation, first_lane, counter, kind, zero, raw_uav };
    const auto integer = [](uint64_t value) { return Dxil::record(ConstantCode::integer, value << 1); };
    Dxil shader{.types = {Dxil::record(TypeCode::pointer, Dxil::i32), Dxil::record(TypeCode::named_struct, 0, pointer),
                          Dxil::record(TypeCode::named_struct, 0, Dxil::i32, Dxil::i32),
                          Dxil::record(TypeCode::function, 0, handle, Dxil::i32, Dxil::i32, Dxil::i1, Dxil::i1),
                          Dxil::record(TypeCode::function, 0, handle, Dxil::i32, handle, properties),
                          Dxil::record(TypeCode::function, 0, Dxil::i1, Dxil::i32),
                          Dxil::record(TypeCode::function, 0, Dxil::i32, Dxil::i32, handle, Dxil::i32)},
                .functions = {{Dxil::record(Code::declare_blocks, 1)}},
                .globals = {Dxil::record(ModuleCode::function, create, 0, 1)},
                .constants = {Dxil::record(ConstantCode::set_type, Dxil::i1), integer(0), integer(1),
                              Dxil::record(ConstantCode::set_type, Dxil::i32), integer(218), integer(216), integer(110),
                              integer(70), integer(0x100b), integer(0),
                              Dxil::record(ConstantCode::set_type, properties),
                              Dxil::record(ConstantCode::aggregate, kind, zero)}};

    Dxil::Records& code = shader.functions[0];
    uint64_t position = raw_uav + 1;
    const auto call = [&](uint64_t type, auto... arguments) {
        code.push_back(
            Dxil::record(Code::call, 0, explicit_call_type_flag, type, position - callee, position - arguments...));
        return position++;
    };
    const auto annotated = [&](uint64_t value, bool does) {
        return does ? call(annotate, annotation, value, raw_uav) : value;
    };
    const uint64_t plain = annotated(call(create, from_heap, one, no, no), annotates_first);
    const uint64_t marked = annotated(call(create, from_heap, four, no, yes), annotates_first);
    const uint64_t condition = call(is_first, first_lane);
    code.push_back(Dxil::record(Code::select, position - plain, position - marked, position - condition));
    call(count, counter, annotated(position++, !annotates_first), one);
    code.push_back(Dxil::record(Code::return_));
    return shader.source();
}

TEST(MergedHandle, IsNonUniformThoughItsFirstOperandIsNot) {
    for (const bool annotates_first : {true, false}) {
        EXPECT_THAT(disassemble(translate(choice_of_buffers(annotates_first)).words()),
                    testing::HasSubstr(" NonUniform\n"))
            << annotates_first;
    }
}

} // namespace
} // namespace d3dspv::test
