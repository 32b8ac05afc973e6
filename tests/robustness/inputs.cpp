#include "robustness/inputs.h"

#include "dxil/llvm_codes.h"
#include "fuzz/parts.h"
#include "support/project_shaders.h"

namespace d3dspv::test {

using namespace dxil;

std::vector<Source> one_of_each_format() {
    const Source compiled = read_source("tests/behaviour/shaders/flow.dxil");
    const Source model_5 = read_source("tests/behaviour/shaders/flow.asm");
    const Source model_3 = assembly(R"(ps_3_0
        def c0, 0.1, 1e-40, 3, 0.7
        dcl_texcoord0 v0
        dcl_2d s0
        texld r0, v0, s0
        rep i0
            callnz l0, b0
        endrep
        mov oC0, r0
        ret
        label l0
        mad r0, r0, c0, c1
        ret)");
    const Source vsir{translate(model_5, {.output_type = D3DSPV_OUTPUT_VSIR, .stop_after = "read"}).text(),
                      D3DSPV_SOURCE_TYPE_VSIR};
    return {compiled, model_5, assembled(model_5).value(), model_3, assembled(model_3).value(), vsir};
}

Source assembly(const std::string& text) {
    return {text, D3DSPV_SOURCE_TYPE_D3D_ASM};
}

std::string repeated(const std::string& pattern, size_t count) {
    std::string text;
    for (size_t i = 0; i < count; ++i) {
        for (const char letter : pattern) {
            if (letter == '#' || letter == '@')
                text += std::to_string(letter == '#' ? i : i + 1);
            else
                text += letter;
        }
    }
    return text;
}

Source Dxil::source() const {
    Records all = {record(fuzz::block_start, BlockCode::module), record(ModuleCode::version, 1)};
    const auto add_block = [&](BlockCode code, const Records& first, const Records& rest = {}) {
        all.push_back(record(fuzz::block_start, code));
        all.insert(all.end(), first.begin(), first.end());
        all.insert(all.end(), rest.begin(), rest.end());
        all.push_back({fuzz::block_end});
    };
    add_block(BlockCode::types,
              {record(TypeCode::void_), record(TypeCode::function, 0, void_type), record(TypeCode::integer, 32),
               record(TypeCode::integer, 1)},
              types);
    all.insert(all.end(), functions.size(), record(ModuleCode::function, function_type, 0, 0));
    all.insert(all.end(), globals.begin(), globals.end());
    add_block(BlockCode::constants,
              {record(ConstantCode::set_type, i32), record(ConstantCode::integer, 1 << 1),
               record(ConstantCode::integer, 4 << 1)},
              constants);

    // A node counts its operands from 1. The tag 4 gives the size of the group.
    enum { nothing, entry_function, one, four, group_size, properties, entry_point };
    const size_t first_constant = functions.size() + globals.size();
    constexpr std::string_view list_name = "dx.entryPoints";
    fuzz::Record name = record(MetadataCode::name);
    std::copy(list_name.begin(), list_name.end(), std::back_inserter(name));
    add_block(BlockCode::metadata,
              {record(MetadataCode::value, function_type, 0), record(MetadataCode::value, i32, first_constant),
               record(MetadataCode::value, i32, first_constant + 1), record(MetadataCode::node, one, one, one),
               record(MetadataCode::node, four, group_size),
               record(MetadataCode::node, entry_function, nothing, nothing, nothing, properties), name,
               record(MetadataCode::named_node, entry_point - 1)},
              metadata);
    for (const Records& code : functions)
        add_block(BlockCode::function, code);

    constexpr std::string_view cs_6_0_header{"\x60\0\5\0\0\0\0\0DXIL", 12};
    return {fuzz::write_parts({{"DXIL", fuzz::write_records(cs_6_0_header, all)}})};
}

} // namespace d3dspv::test
