#include "shader-runner/yaml/readers.h"

#include <algorithm>

namespace d3dspv::runner {
namespace {

struct StageName {
    std::string_view name;
    d3dspv_stage stage;
    const char* profile;
};

constexpr StageName stage_names[] = {
    {"Vertex", D3DSPV_STAGE_VERTEX, "vs_6_0"},
    {"Hull", D3DSPV_STAGE_HULL, "hs_6_0"},
    {"Domain", D3DSPV_STAGE_DOMAIN, "ds_6_0"},
    {"Geometry", D3DSPV_STAGE_GEOMETRY, "gs_6_0"},
    {"Pixel", D3DSPV_STAGE_PIXEL, "ps_6_0"},
    {"Compute", D3DSPV_STAGE_COMPUTE, "cs_6_0"},
    {"Amplification", D3DSPV_STAGE_AMPLIFICATION, "as_6_5"},
    {"Mesh", D3DSPV_STAGE_MESH, "ms_6_5"},
    {"RayGeneration", D3DSPV_STAGE_RAY_GENERATION, "lib_6_5"},
    {"Intersection", D3DSPV_STAGE_INTERSECTION, "lib_6_5"},
    {"AnyHit", D3DSPV_STAGE_ANY_HIT, "lib_6_5"},
    {"ClosestHit", D3DSPV_STAGE_CLOSEST_HIT, "lib_6_5"},
    {"Miss", D3DSPV_STAGE_MISS, "lib_6_5"},
    {"Callable", D3DSPV_STAGE_CALLABLE, "lib_6_5"},
};

const ValueFormat& read_word_format(const Node& node) {
    const ValueFormat& format = node.choose(value_formats());
    if (format.bytes != 4)
        node.fail("the specialisation constants of a translated shader have 32 bits");
    return format;
}

void read_specialisation_constant(const Node& node, Setup& setup) {
    Map map(node);
    const auto value = static_cast<uint32_t>(map["Value"].value(read_word_format(map["Type"])));
    if (setup.specialisation_constants.try_emplace(map["ConstantID"].number(), value).first->second != value)
        node.fail("this specialisation constant already has another value");
    map.finish();
}

d3dspv_rule read_rule(const Node& node) {
    for (uint32_t rule = 0; const char* name = d3dspv_rule_name(static_cast<d3dspv_rule>(rule)); ++rule) {
        if (node.text() == name)
            return static_cast<d3dspv_rule>(rule);
    }
    node.fail("this is not the name of a rule, such as special_floats");
}

Shader read_shader(const Node& node, Test& test) {
    Map map(node);
    const StageName& stage = map["Stage"].choose(stage_names);
    Shader shader{.stage = stage.stage, .profile = stage.profile};
    map.get("Entry", shader.entry);
    map.get("Profile", shader.profile);
    for (const Node& text : map.list("Assembly"))
        shader.forms.push_back({.assembly = text.text()});
    for (const Node& name : map.list("File"))
        shader.forms.push_back({.file = test.file.parent_path() / name.text()});
    if (const std::optional<Node> name = map.find("LocalRootSignature"))
        shader.local_root_signature = test.file.parent_path() / name->text();
    map.get("Matches", shader.matches);
    map.get("Lacks", shader.lacks);
    map.get("Refusal", shader.refusal);
    map.get("Warning", shader.warning);
    for (const Node& name : map.list("KeptRules"))
        shader.kept_rules.push_back(read_rule(name));
    for (const Node& name : map.list("UnkeptRules"))
        shader.unkept_rules.push_back(read_rule(name));
    for (const Node& constant : map.list("SpecializationConstants"))
        read_specialisation_constant(constant, test.setup);
    map.finish();
    return shader;
}

} // namespace

void read_shaders(Map& document, Test& test) {
    const Node list = document["Shaders"];
    for (const Node& node : list.items())
        test.shaders.push_back(read_shader(node, test));
    const auto count = [&](d3dspv_stage stage) { return std::ranges::count(test.shaders, stage, &Shader::stage); };
    if (test.shaders.empty())
        list.fail("a test needs a shader");
    const Pipeline pipeline = test.pipeline();
    for (const Shader& shader : test.shaders) {
        if (count(shader.stage) > 1 && pipeline != Pipeline::rays)
            list.fail("a stage is given twice");
        if (pipeline_of(shader.stage) != pipeline &&
            !(shader.stage == D3DSPV_STAGE_PIXEL && pipeline == Pipeline::mesh))
            list.fail("these stages do not make one pipeline");
    }
    if (!test.is_run)
        return;
    if (pipeline == Pipeline::vertices && !count(D3DSPV_STAGE_VERTEX))
        list.fail("a draw needs a vertex shader");
    if (pipeline == Pipeline::mesh && !count(D3DSPV_STAGE_MESH))
        list.fail("an amplification shader needs a mesh shader");
    if (count(D3DSPV_STAGE_HULL) != count(D3DSPV_STAGE_DOMAIN))
        list.fail("hull and domain shaders go together");
}

} // namespace d3dspv::runner
