#include "spirv/stage_variables.h"

#include "base/error.h"

namespace d3dspv::spirv {
namespace {

using spv::BuiltIn;
using spv::Decoration;
using spv::ExecutionMode;
using vsir::Direction;
using vsir::Interpolation;
using vsir::Stage;
using vsir::SystemValue;

spv::StorageClass storage_of(Direction direction) {
    return direction == Direction::input ? spv::StorageClass::Input : spv::StorageClass::Output;
}

BuiltIn built_in_of(SystemValue value, Direction direction) {
    switch (value) {
    case SystemValue::vertex_id: return BuiltIn::VertexIndex;
    case SystemValue::instance_id: return BuiltIn::InstanceIndex;
    case SystemValue::base_vertex: return BuiltIn::BaseVertex;
    case SystemValue::base_instance: return BuiltIn::BaseInstance;
    case SystemValue::position: return direction == Direction::input ? BuiltIn::FragCoord : BuiltIn::Position;
    case SystemValue::clip_distance: return BuiltIn::ClipDistance;
    case SystemValue::cull_distance: return BuiltIn::CullDistance;
    case SystemValue::layer: return BuiltIn::Layer;
    case SystemValue::viewport: return BuiltIn::ViewportIndex;
    case SystemValue::primitive_id: return BuiltIn::PrimitiveId;
    case SystemValue::is_front_face: return BuiltIn::FrontFacing;
    case SystemValue::sample_index: return BuiltIn::SampleId;
    case SystemValue::coverage: return BuiltIn::SampleMask;
    case SystemValue::depth: return BuiltIn::FragDepth;
    case SystemValue::stencil_ref: return BuiltIn::FragStencilRefEXT;
    case SystemValue::thread_id: return BuiltIn::GlobalInvocationId;
    case SystemValue::group_id: return BuiltIn::WorkgroupId;
    case SystemValue::thread_id_in_group: return BuiltIn::LocalInvocationId;
    case SystemValue::thread_index_in_group: return BuiltIn::LocalInvocationIndex;
    case SystemValue::lane_index: return BuiltIn::SubgroupLocalInvocationId;
    case SystemValue::lane_count: return BuiltIn::SubgroupSize;
    case SystemValue::invocation_id: return BuiltIn::InvocationId;
    case SystemValue::domain_point: return BuiltIn::TessCoord;
    case SystemValue::outer_factor: return BuiltIn::TessLevelOuter;
    case SystemValue::inner_factor: return BuiltIn::TessLevelInner;
    case SystemValue::point_size: return BuiltIn::PointSize;
    case SystemValue::point_coord: return BuiltIn::PointCoord;
    case SystemValue::is_fully_covered: return BuiltIn::FullyCoveredEXT;
    case SystemValue::barycentrics: return BuiltIn::BaryCoordKHR;
    case SystemValue::barycentrics_noperspective: return BuiltIn::BaryCoordNoPerspKHR;
    case SystemValue::shading_rate:
        return direction == Direction::input ? BuiltIn::ShadingRateKHR : BuiltIn::PrimitiveShadingRateKHR;
    case SystemValue::view_id: return BuiltIn::ViewIndex;
    }
    fail(Fault::internal, "system value {} has no built-in", number(value));
}

} // namespace

StageVariables::StageVariables(Assembler& assembler, const vsir::Module& module)
    : assembler_(assembler), module_(module), varyings_(module.varyings.size()) {
    declare_modes();
    for (const vsir::VaryingId id : module.varyings.ids()) {
        if (module.varyings[id].direction == Direction::output)
            varying(id);
    }
    // Declaring the sample's index is what makes Vulkan shade each sample.
    if (module.properties.runs_per_sample)
        system_value(SystemValue::sample_index, Direction::input);
}

spv::ExecutionModel StageVariables::execution_model() const {
    switch (module_.properties.stage) {
    case Stage::vertex: return spv::ExecutionModel::Vertex;
    case Stage::pixel: return spv::ExecutionModel::Fragment;
    default: return spv::ExecutionModel::GLCompute;
    }
}

void StageVariables::declare_modes() {
    const vsir::Properties& properties = module_.properties;
    if (properties.stage == Stage::compute) {
        const auto [x, y, z] = properties.group_size;
        assembler_.add_mode(ExecutionMode::LocalSize, x, y, z);
    } else if (properties.stage == Stage::pixel) {
        assembler_.add_mode(ExecutionMode::OriginUpperLeft);
        if (properties.early_tests)
            assembler_.add_mode(ExecutionMode::EarlyFragmentTests);
    }
    if (assembler_.target().lists(D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT32)) {
        assembler_.require(D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT32);
        assembler_.add_mode(ExecutionMode::SignedZeroInfNanPreserve, 32);
    }
}

void StageVariables::require_derivatives() {
    const vsir::Properties& properties = module_.properties;
    if (std::exchange(has_derivatives_, true) || properties.stage == Stage::pixel)
        return;
    const auto [x, y, z] = properties.group_size;
    const bool is_row = x % 4 == 0 && y == 1 && z == 1;
    if (properties.stage != Stage::compute || (!is_row && (x % 2 != 0 || y % 2 != 0)))
        unsupported("a derivative outside a pixel shader or a thread group that divides into quads");
    assembler_.require(is_row ? D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_LINEAR
                              : D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_QUADS);
    assembler_.add_mode(is_row ? ExecutionMode::DerivativeGroupLinearNV : ExecutionMode::DerivativeGroupQuadsNV);
}

void StageVariables::decorate_interpolation(Id variable, Interpolation interpolation) {
    const auto is = [&](auto... modes) { return ((interpolation == modes) || ...); };
    if (is(Interpolation::flat))
        assembler_.decorate(variable, Decoration::Flat);
    if (is(Interpolation::noperspective, Interpolation::noperspective_centroid, Interpolation::noperspective_sample))
        assembler_.decorate(variable, Decoration::NoPerspective);
    if (is(Interpolation::centroid, Interpolation::noperspective_centroid))
        assembler_.decorate(variable, Decoration::Centroid);
    if (is(Interpolation::sample, Interpolation::noperspective_sample))
        assembler_.decorate(variable, Decoration::Sample);
}

Id StageVariables::varying(vsir::VaryingId id) {
    Id& variable = varyings_[id];
    if (variable)
        return variable;
    const vsir::Varying& declared = module_.varyings[id];
    variable = assembler_.variable(storage_of(declared.direction), assembler_.type(declared.type));
    assembler_.decorate(variable, Decoration::Location, declared.location);
    if (declared.first_component)
        assembler_.decorate(variable, Decoration::Component, declared.first_component);
    decorate_interpolation(variable, declared.interpolation);
    return variable;
}

bool StageVariables::is_array(SystemValue value) {
    return value == SystemValue::clip_distance || value == SystemValue::cull_distance || value == SystemValue::coverage;
}

Id StageVariables::system_value(SystemValue value, Direction direction) {
    Id& variable = system_values_[number(direction)][number(value)];
    if (variable)
        return variable;
    declare_needs(value, direction);
    const vsir::Properties& properties = module_.properties;
    Id type = assembler_.type(type_of(value));
    if (is_array(value)) {
        const auto [clip, cull] = properties.distances[number(direction)];
        type = assembler_.array_type(type, value == SystemValue::clip_distance   ? clip
                                           : value == SystemValue::cull_distance ? cull
                                                                                 : 1);
    }
    variable = assembler_.variable(storage_of(direction), type);
    assembler_.decorate(variable, Decoration::BuiltIn, built_in_of(value, direction));
    if (properties.stage == Stage::pixel && direction == Direction::input && type_of(value).is_integer())
        assembler_.decorate(variable, Decoration::Flat);
    return variable;
}

void StageVariables::declare_needs(SystemValue value, Direction direction) {
    const bool is_input = direction == Direction::input;
    switch (value) {
    case SystemValue::base_vertex:
    case SystemValue::base_instance: assembler_.require(D3DSPV_FEATURE_DRAW_PARAMETERS); break;
    case SystemValue::clip_distance: assembler_.require(D3DSPV_FEATURE_CLIP_DISTANCE); break;
    case SystemValue::cull_distance: assembler_.require(D3DSPV_FEATURE_CULL_DISTANCE); break;
    case SystemValue::primitive_id: assembler_.require(D3DSPV_FEATURE_GEOMETRY_SHADER); break;
    case SystemValue::sample_index: assembler_.require(D3DSPV_FEATURE_SAMPLE_RATE_SHADING); break;
    case SystemValue::lane_index:
    case SystemValue::lane_count: assembler_.require(D3DSPV_FEATURE_SUBGROUP_BASIC); break;
    case SystemValue::layer:
    case SystemValue::viewport: {
        const bool is_layer = value == SystemValue::layer;
        if (!is_layer)
            assembler_.require(D3DSPV_FEATURE_MULTI_VIEWPORT);
        else if (is_input)
            assembler_.require(D3DSPV_FEATURE_GEOMETRY_SHADER);
        if (is_input)
            break;
        assembler_.require(is_layer ? D3DSPV_FEATURE_OUTPUT_LAYER : D3DSPV_FEATURE_OUTPUT_VIEWPORT_INDEX);
        const spv::Capability core = is_layer ? spv::Capability::ShaderLayer : spv::Capability::ShaderViewportIndex;
        assembler_.add_capability(
            assembler_.target().version >= Vulkan::v1_2 ? core : spv::Capability::ShaderViewportIndexLayerEXT);
        break;
    }
    case SystemValue::stencil_ref:
        assembler_.require(D3DSPV_FEATURE_STENCIL_EXPORT);
        assembler_.add_mode(ExecutionMode::StencilRefReplacingEXT);
        break;
    case SystemValue::depth:
        assembler_.add_mode(ExecutionMode::DepthReplacing);
        if (const vsir::DepthBound bound = module_.properties.depth_bound; bound != vsir::DepthBound::any)
            assembler_.add_mode(bound == vsir::DepthBound::greater_equal ? ExecutionMode::DepthGreater
                                                                         : ExecutionMode::DepthLess);
        break;
    default: break;
    }
}

Id StageVariables::helper_invocation() {
    if (!helper_invocation_) {
        helper_invocation_ = assembler_.variable(spv::StorageClass::Input, assembler_.type(vsir::boolean));
        assembler_.decorate(helper_invocation_, Decoration::BuiltIn, BuiltIn::HelperInvocation);
    }
    return helper_invocation_;
}

} // namespace d3dspv::spirv
