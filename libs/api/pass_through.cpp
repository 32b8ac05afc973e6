// The generated geometry shader is ordinary bytecode, so it can be linked, cached and replayed like any other.
#include "api/blob.h"
#include "api/boundary.h"
#include "api/chain.h"
#include "api/signatures.h"
#include "container/writer.h"
#include "d3dasm/assembler.h"

namespace d3dspv::api {
namespace {

struct Shape {
    const char* input;
    const char* output;
    uint32_t input_vertices;
    uint32_t output_vertices;
    /// These select the primitive's own vertices from among the adjacent ones.
    uint32_t first = 0;
    uint32_t step = 1;
};

Shape shape_of(d3dspv_primitive primitive) {
    switch (primitive) {
    case D3DSPV_PRIMITIVE_POINTS: return {"point", "pointlist", 1, 1};
    case D3DSPV_PRIMITIVE_LINES: return {"line", "linestrip", 2, 2};
    case D3DSPV_PRIMITIVE_TRIANGLES: return {"triangle", "trianglestrip", 3, 3};
    case D3DSPV_PRIMITIVE_LINES_ADJACENCY: return {"lineadj", "linestrip", 4, 2, 1};
    case D3DSPV_PRIMITIVE_TRIANGLES_ADJACENCY: return {"triangleadj", "trianglestrip", 6, 3, 0, 2};
    case D3DSPV_PRIMITIVE_PATCHES: unsupported("passing patches through a geometry shader");
    default: misused("the primitive is D3DSPV_PRIMITIVE_NONE");
    }
}

container::Signature stored_form(const d3dspv_signature& outputs) {
    container::Signature signature;
    for (const d3dspv_signature_element& element : elements_of(outputs)) {
        // Only models 1 to 3 call it POSITION instead of SV_Position, and their registers are not their locations.
        if (container::SystemName{element.system_value} == container::SystemName::position &&
            std::string_view(element.semantic) == "POSITION")
            unsupported("a pass-through geometry shader after a vertex shader of models 1 to 3");
        if (has_register(element) && element.stream == 0)
            signature.push_back({.semantic = element.semantic,
                                 .semantic_index = element.semantic_index,
                                 .system_name = container::SystemName{element.system_value},
                                 .component_type = widened(element.component_type),
                                 .register_index = element.register_index,
                                 .mask = static_cast<uint8_t>(element.mask)});
    }
    return signature;
}

std::string letters_of(uint32_t mask) {
    std::string letters;
    for (; mask; mask &= mask - 1)
        letters += "xyzw"[std::countr_zero(mask)];
    return letters;
}

/// Returns the shader's assembly. The signatures say which registers are system values, so the declarations do not.
std::string write_code(const container::Signature& signature, const Shape& shape) {
    std::string code = formatted("gs_4_0\ndcl_inputprimitive {}\ndcl_outputtopology {}\ndcl_maxout {}\n", shape.input,
                                 shape.output, shape.output_vertices);
    for (const container::SignatureElement& element : signature)
        append(code, "dcl_input v[{0}][{1}].{2}\ndcl_output o{1}.{2}\n", shape.input_vertices, element.register_index,
               letters_of(element.mask));
    for (uint32_t i = 0; i < shape.output_vertices; ++i) {
        for (const container::SignatureElement& element : signature)
            append(code, "mov o{0}.{1}, v[{2}][{0}].xyzw\n", element.register_index, letters_of(element.mask),
                   shape.first + i * shape.step);
        code += "emit\n";
    }
    return code + "ret\n";
}

std::vector<uint8_t> make_pass_through(const d3dspv_signature& outputs, d3dspv_primitive primitive) {
    container::Signature signature = stored_form(outputs);
    const d3dasm::Assembly assembly = d3dasm::assemble(write_code(signature, shape_of(primitive)));
    const container::Container assembled(assembly.container, container::ChecksumPolicy::ignore);

    const auto write = [&](std::string_view tag, uint32_t flipped) {
        for (container::SignatureElement& element : signature)
            element.usage_mask = static_cast<uint8_t>(element.mask ^ flipped);
        return container::write_signature(tag, signature);
    };
    const container::NewPart input = write("ISGN", 0);
    const container::NewPart output = write("OSGN", 0xf);
    const std::array parts = {input.view(), output.view(), *assembled.find({"SHDR", "SHEX"})};
    return container::write_container(parts);
}

} // namespace
} // namespace d3dspv::api

d3dspv_result d3dspv_make_pass_through(const d3dspv_signature* outputs, d3dspv_primitive primitive,
                                       d3dspv_blob** bytecode, char** messages) {
    using namespace d3dspv::api;
    return make_object(bytecode, messages, nullptr, [&](std::string&) {
        require_argument(outputs, "the signature is NULL");
        check(*outputs);
        return blob_of(
            make_pass_through(*outputs, checked_enumerant(primitive, D3DSPV_PRIMITIVE_PATCHES, "primitive")));
    });
}
