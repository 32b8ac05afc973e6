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
    // Vulkan does not allow a patch without control points.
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
    // Vulkan does not allow a maximum of zero vertices or primitives.
    assembler.add_mode(Mode::OutputVertices, std::max(1U, properties.output_vertices));
    assembler.add_mode(Mode::OutputPrimitivesEXT, std::max(1U, properties.output_primitives));
    assembler.add_mode(properties.output_primitive == Primitive::lines ? Mode::OutputLinesEXT
                                                                       : Mode::OutputTrianglesEXT);
}

Feature denormal_feature(uint32_t bits, Denormals denormals) {
    if (denormals == Denormals::flushed)
        return D3DSPV_FEATURE_DENORM_FLUSH_TO_ZERO_FLOAT32;
    return bits == 16   ? D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT16
           : bits == 32 ? D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT32
                        : D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT64;
}

void declare_denormal_modes(Assembler& assembler, const Properties& properties) {
    bool preserves_any = false;
    for (const uint32_t bits : {16U, 64U, 32U}) {
        const Denormals denormals = properties.float_mode(bits).denormals;
        if (denormals == Denormals::any)
            continue;
        assembler.require(denormal_feature(bits, denormals));
        assembler.add_mode(denormals == Denormals::flushed ? Mode::DenormFlushToZero : Mode::DenormPreserve, bits);
        if (denormals == Denormals::flushed && preserves_any)
            assembler.require(D3DSPV_FEATURE_DENORM_BEHAVIOR_INDEPENDENCE);
        preserves_any = preserves_any || denormals == Denormals::preserved;
    }
}

void declare_quads(Assembler& assembler, QuadLayout layout) {
    const bool has_runs = layout == QuadLayout::runs;
    assembler.require(has_runs ? D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_LINEAR
                               : D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_QUADS);
    assembler.add_mode(has_runs ? Mode::DerivativeGroupLinearNV : Mode::DerivativeGroupQuadsNV);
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
    if (properties.traces_rays() || properties.stage == Stage::mesh || properties.stage == Stage::amplification)
        require_stage(assembler, properties);
    if (properties.stage == Stage::mesh)
        declare_mesh(assembler, properties);
    if (properties.has_group()) {
        const auto [x, y, z] = properties.group_size;
        assembler.add_mode(Mode::LocalSize, x, y, z);
        if (properties.quad_layout != QuadLayout::none)
            declare_quads(assembler, properties.quad_layout);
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

void declare_float_modes(Assembler& assembler, const Properties& properties) {
    declare_denormal_modes(assembler, properties);
    for (const Type type : {f16, f32, f64}) {
        if (!assembler.has_type(type))
            continue;
        const Feature feature = Target::special_floats_feature(type.bits());
        const bool preserves = properties.float_mode(type.bits()).preserves_specials;
        if (properties.has_fast_math_modes) {
            assembler.require(D3DSPV_FEATURE_FLOAT_CONTROLS_2);
            if (preserves)
                assembler.report(feature);
            const Id allowed = assembler.uint(fast_math_rearranging | (preserves ? 0 : fast_math_assuming_finite));
            assembler.add_mode_with_ids(execution_mode_fast_math_default, assembler.type(type), allowed);
        } else if (preserves) {
            assembler.require(feature);
            assembler.add_mode(Mode::SignedZeroInfNanPreserve, type.bits());
        }
    }
}

} // namespace d3dspv::spirv
