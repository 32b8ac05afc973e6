#include "spirv/modes.h"

#include "base/error.h"
#include "base/ids.h"

namespace d3dspv::spirv {
namespace {

using namespace vsir;
using Mode = spv::ExecutionMode;

void declare_tessellation(Assembler& assembler, const Properties& properties) {
    assembler.require(D3DSPV_FEATURE_TESSELLATION_SHADER);
    assembler.add_mode(properties.domain == Domain::isolines    ? Mode::Isolines
                       : properties.domain == Domain::triangles ? Mode::Triangles
                                                                : Mode::Quads);
    if (properties.stage == Stage::domain)
        return;
    // Vulkan has no empty patch.
    assembler.add_mode(Mode::OutputVertices, std::max(1U, properties.output_vertices));
    // For pow2, the compiler has rounded the factors already.
    assembler.add_mode(properties.partitioning == Partitioning::fractional_odd    ? Mode::SpacingFractionalOdd
                       : properties.partitioning == Partitioning::fractional_even ? Mode::SpacingFractionalEven
                                                                                  : Mode::SpacingEqual);
    assembler.add_mode(properties.tessellator_output == TessellatorOutput::triangles_ccw ? Mode::VertexOrderCcw
                                                                                         : Mode::VertexOrderCw);
    if (properties.tessellator_output == TessellatorOutput::points)
        assembler.add_mode(Mode::PointMode);
}

Mode input_mode(const Properties& properties) {
    switch (properties.input_vertices) {
    case 1: return Mode::InputPoints;
    case 2: return Mode::InputLines;
    case 3: return Mode::Triangles;
    case 4: return Mode::InputLinesAdjacency;
    case 6: return Mode::InputTrianglesAdjacency;
    default:
        unsupported("a geometry shader that takes patches of {} points, which Vulkan lacks,",
                    properties.input_vertices);
    }
}

void declare_geometry(Assembler& assembler, const Properties& properties) {
    assembler.require(D3DSPV_FEATURE_GEOMETRY_SHADER);
    assembler.add_mode(input_mode(properties));
    assembler.add_mode(Mode::Invocations, std::max(1U, properties.instance_count));
    assembler.add_mode(Mode::OutputVertices, std::max(1U, properties.output_vertices));
    assembler.add_mode(properties.output_primitive == Primitive::triangles ? Mode::OutputTriangleStrip
                       : properties.output_primitive == Primitive::lines   ? Mode::OutputLineStrip
                                                                           : Mode::OutputPoints);
}

void require_stage(Assembler& assembler, const Properties& properties) {
    const Feature feature = properties.traces_rays()          ? D3DSPV_FEATURE_RAY_TRACING_PIPELINE
                            : properties.stage == Stage::mesh ? D3DSPV_FEATURE_MESH_SHADER
                                                              : D3DSPV_FEATURE_TASK_SHADER;
    assembler.require(feature);
}

void declare_mesh(Assembler& assembler, const Properties& properties) {
    // Vulkan has no mesh that is always empty.
    assembler.add_mode(Mode::OutputVertices, std::max(1U, properties.output_vertices));
    assembler.add_mode(Mode::OutputPrimitivesEXT, std::max(1U, properties.output_primitives));
    assembler.add_mode(properties.output_primitive == Primitive::lines ? Mode::OutputLinesEXT
                                                                       : Mode::OutputTrianglesEXT);
}

/// Declares a mode for floats of one width, if the module has them and the target lists it.
bool add_float_mode(Assembler& assembler, Mode mode, Type type, Feature feature) {
    if (!assembler.has_type(type) || !assembler.target().lists(feature))
        return false;
    assembler.require(feature);
    assembler.add_mode(mode, type.bits());
    return true;
}

void declare_denormal_modes(Assembler& assembler, Denormals denormals) {
    const bool keeps_halves =
        add_float_mode(assembler, Mode::DenormPreserve, f16, D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT16);
    const bool keeps_doubles =
        add_float_mode(assembler, Mode::DenormPreserve, f64, D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT64);
    const bool keeps_others = keeps_halves || keeps_doubles;
    if (denormals == Denormals::preserved)
        add_float_mode(assembler, Mode::DenormPreserve, f32, D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT32);
    if (denormals != Denormals::flushed ||
        (keeps_others && !assembler.target().lists(D3DSPV_FEATURE_DENORM_BEHAVIOR_INDEPENDENCE)))
        return;
    if (add_float_mode(assembler, Mode::DenormFlushToZero, f32, D3DSPV_FEATURE_DENORM_FLUSH_TO_ZERO_FLOAT32) &&
        keeps_others)
        assembler.require(D3DSPV_FEATURE_DENORM_BEHAVIOR_INDEPENDENCE);
}

} // namespace

spv::ExecutionModel execution_model(Stage stage) {
    using enum spv::ExecutionModel;
    constexpr std::array models = {
        Vertex,  TessellationControl, TessellationEvaluation, Geometry,  Fragment,      GLCompute, TaskEXT,
        MeshEXT, RayGenerationKHR,    IntersectionKHR,        AnyHitKHR, ClosestHitKHR, MissKHR,   CallableKHR};
    return models[number(stage)];
}

void declare_stage_modes(Assembler& assembler, const Properties& properties) {
    if (properties.stage > Stage::compute)
        require_stage(assembler, properties);
    if (properties.stage == Stage::mesh)
        declare_mesh(assembler, properties);
    if (properties.has_group()) {
        const auto [x, y, z] = properties.group_size;
        assembler.add_mode(Mode::LocalSize, x, y, z);
    } else if (properties.stage == Stage::pixel) {
        assembler.add_mode(Mode::OriginUpperLeft);
        if (properties.early_tests)
            assembler.add_mode(Mode::EarlyFragmentTests);
    } else if (properties.stage == Stage::geometry) {
        declare_geometry(assembler, properties);
    } else if (properties.stage == Stage::hull || properties.stage == Stage::domain) {
        declare_tessellation(assembler, properties);
    }
}

void declare_quads(Assembler& assembler, const Properties& properties) {
    const auto [x, y, z] = properties.group_size;
    // Early compilers let through groups that fit neither of Direct3D's layouts, and drivers take those as one row.
    const bool is_row = x % 2 != 0 || y % 2 != 0;
    if (!properties.has_group() || x * y * z % 4 != 0)
        unsupported("a derivative outside a pixel shader or a thread group that divides into quads");
    assembler.require(is_row ? D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_LINEAR
                             : D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_QUADS);
    assembler.add_mode(is_row ? Mode::DerivativeGroupLinearNV : Mode::DerivativeGroupQuadsNV);
}

bool uses_fast_math_modes(const Target& target) {
    // The mode takes ids, which SPIR-V 1.0 cannot give it.
    return target.lists(D3DSPV_FEATURE_FLOAT_CONTROLS_2) && target.version >= Vulkan::v1_1 &&
           target.lists(D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT32);
}

void declare_float_modes(Assembler& assembler, const Properties& properties) {
    const Target& target = assembler.target();
    if (!target.features)
        return;
    declare_denormal_modes(assembler, properties.denormals);
    constexpr uint32_t assumes_finite = number(spv::FPFastMathModeMask::NotNaN) |
                                        number(spv::FPFastMathModeMask::NotInf) | number(spv::FPFastMathModeMask::NSZ);
    for (const auto& [type, feature] : {std::pair(f16, D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT16),
                                        {f32, D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT32},
                                        {f64, D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT64}}) {
        if (!uses_fast_math_modes(target)) {
            add_float_mode(assembler, Mode::SignedZeroInfNanPreserve, type, feature);
        } else if (assembler.has_type(type)) {
            assembler.require(D3DSPV_FEATURE_FLOAT_CONTROLS_2);
            if (target.lists(feature))
                assembler.report(feature);
            const Id allowed = assembler.uint(fast_math_rearranging | (target.lists(feature) ? 0 : assumes_finite));
            assembler.add_mode_with_ids(execution_mode_fast_math_default, assembler.type(type), allowed);
        }
    }
}

} // namespace d3dspv::spirv
