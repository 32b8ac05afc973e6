#include "support/spirv.h"

#include "support/stop.h"

#include <spirv-tools/libspirv.h>

#include <memory>

namespace d3dspv::test {
namespace {

using Context = std::unique_ptr<spv_context_t, decltype(&spvContextDestroy)>;
using ValidatorOptions = std::unique_ptr<spv_validator_options_t, decltype(&spvValidatorOptionsDestroy)>;

spv_target_env to_target(d3dspv_environment environment) {
    switch (environment) {
    case D3DSPV_ENVIRONMENT_VULKAN_1_0: return SPV_ENV_VULKAN_1_0;
    case D3DSPV_ENVIRONMENT_VULKAN_1_1: return SPV_ENV_VULKAN_1_1;
    case D3DSPV_ENVIRONMENT_VULKAN_1_2: return SPV_ENV_VULKAN_1_2;
    default: return SPV_ENV_VULKAN_1_3;
    }
}

std::string take_text(spv_diagnostic diagnostic) {
    std::string text = diagnostic ? diagnostic->error : "SPIRV-Tools gave no reason";
    spvDiagnosticDestroy(diagnostic);
    return text;
}

/// A validator that knows maintenance8 knows the other features that are newer than Debian 12's.
void prepare_for([[maybe_unused]] spv_validator_options options, d3dspv_feature feature) {
#ifdef D3DSPV_VALIDATOR_KNOWS_OFFSETS
    if (feature == D3DSPV_FEATURE_MAINTENANCE_8)
        spvValidatorOptionsSetAllowOffsetTextureOperand(options, true);
#else
    if (feature == D3DSPV_FEATURE_MAINTENANCE_8 || feature == D3DSPV_FEATURE_MAXIMAL_RECONVERGENCE ||
        feature == D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_QUADS ||
        feature == D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_LINEAR || feature == D3DSPV_FEATURE_FLOAT_CONTROLS_2 ||
        feature == D3DSPV_FEATURE_FMA_FLOAT64 || feature == D3DSPV_FEATURE_OPACITY_MICROMAP ||
        feature == D3DSPV_FEATURE_INVOCATION_REORDER || feature == D3DSPV_FEATURE_COOPERATIVE_MATRIX ||
        feature == D3DSPV_FEATURE_FLOAT16_VECTOR_ATOMICS || feature == D3DSPV_FEATURE_INVOCATION_REORDER_NV ||
        feature == D3DSPV_FEATURE_CLUSTER_ACCELERATION_STRUCTURE)
        skip_test(std::string("this SPIRV-Tools is too old for ") + d3dspv_feature_name(feature));
#endif
}

} // namespace

std::string validation_error(std::span<const uint32_t> words, d3dspv_environment environment,
                             std::span<const d3dspv_feature> features) {
    const Context context(spvContextCreate(to_target(environment)), spvContextDestroy);
    const ValidatorOptions options(spvValidatorOptionsCreate(), spvValidatorOptionsDestroy);
    for (const d3dspv_feature feature : features)
        prepare_for(options.get(), feature);

    spv_const_binary_t binary{words.data(), words.size()};
    spv_diagnostic diagnostic = nullptr;
    if (spvValidateWithOptions(context.get(), options.get(), &binary, &diagnostic) != SPV_SUCCESS)
        return take_text(diagnostic);
    spvDiagnosticDestroy(diagnostic);
    return {};
}

} // namespace d3dspv::test
