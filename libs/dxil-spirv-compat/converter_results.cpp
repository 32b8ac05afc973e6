// The exported functions that run a converter and give its results.
#include "dxil-spirv-compat/converter.h"

using namespace d3dspv::dxil_spirv;

namespace {

dxil_spv_result with_translation(dxil_spv_converter converter, auto report) {
    if (!converter->translation)
        return DXIL_SPV_ERROR_GENERIC;
    report(*converter->translation);
    return DXIL_SPV_SUCCESS;
}

bool module_uses(dxil_spv_converter converter, d3dspv_feature feature) {
    return converter->translation && converter->translation->uses(feature);
}

} // namespace

dxil_spv_result dxil_spv_converter_run(dxil_spv_converter converter) {
    if (converter->setup_result != DXIL_SPV_SUCCESS)
        return converter->setup_result;
    return guarded([&] {
        const std::string& name = converter->settings.source_name;
        const auto named = [&](const std::string& text) { return name.empty() ? text : name + ": " + text; };
        converter->translation.reset();
        try {
            const Translation& done = converter->translation.emplace(translate(converter->blob, converter->settings));
            if (!done.warnings.empty())
                log(DXIL_SPV_LOG_LEVEL_WARN, named(done.warnings));
        } catch (Failure& failure) {
            failure.text = named(failure.text);
            throw;
        }
    });
}

dxil_spv_result dxil_spv_converter_get_compiled_spirv(dxil_spv_converter converter, dxil_spv_compiled_spirv* compiled) {
    return with_translation(converter, [&](const Translation& done) {
        *compiled = {done.code().data(), done.code().size()};
    });
}

dxil_spv_result dxil_spv_converter_get_compiled_entry_point(dxil_spv_converter converter, const char** name) {
    return with_translation(converter, [&](const Translation& done) {
        *name = converter->blob.entry_points[done.entry_point].mangled_name.c_str();
    });
}

const char* dxil_spv_converter_get_analysis_warnings(dxil_spv_converter converter) {
    const std::optional<Translation>& done = converter->translation;
    return done && !done->warnings.empty() ? done->warnings.c_str() : nullptr;
}

dxil_spv_result dxil_spv_converter_get_compute_workgroup_dimensions(dxil_spv_converter converter, unsigned* x,
                                                                    unsigned* y, unsigned* z) {
    return with_translation(converter, [&](const Translation& done) {
        *x = done.properties.group_size[0];
        *y = done.properties.group_size[1];
        *z = done.properties.group_size[2];
    });
}

/// For a single size, the interface gives only the least.
dxil_spv_result dxil_spv_converter_get_compute_wave_size_range(dxil_spv_converter converter, unsigned* least,
                                                               unsigned* most, unsigned* preferred) {
    return with_translation(converter, [&](const Translation& done) {
        const d3dspv_shader_properties& shader = done.properties;
        const uint32_t forced = converter->settings.required_wave_size;
        *least = forced ? forced : shader.min_wave_size;
        *most = forced || shader.max_wave_size == shader.min_wave_size ? 0 : shader.max_wave_size;
        *preferred = forced ? 0 : shader.preferred_wave_size;
    });
}

dxil_spv_result dxil_spv_converter_get_compute_required_wave_size(dxil_spv_converter converter, unsigned* size) {
    unsigned least = 0;
    unsigned most = 0;
    unsigned preferred = 0;
    const dxil_spv_result result = dxil_spv_converter_get_compute_wave_size_range(converter, &least, &most, &preferred);
    *size = preferred ? preferred : least;
    return result;
}

/// d3dspv knows no sign that a shader needs large waves.
dxil_spv_result dxil_spv_converter_get_compute_heuristic_min_wave_size(dxil_spv_converter converter, unsigned* size) {
    return with_translation(converter, [&](const Translation& /*done*/) { *size = 0; });
}

dxil_spv_result dxil_spv_converter_get_compute_heuristic_max_wave_size(dxil_spv_converter converter, unsigned* size) {
    return with_translation(converter, [&](const Translation& done) {
        *size = (done.properties.traits & D3DSPV_TRAIT_ASSUMES_32_LANES) ? 32 : 0;
    });
}

dxil_spv_result dxil_spv_converter_get_patch_vertex_count(dxil_spv_converter converter, unsigned* count) {
    return with_translation(converter, [&](const Translation& done) {
        *count = done.properties.stage == D3DSPV_STAGE_HULL ? done.properties.input_vertices : 0;
    });
}

dxil_spv_result dxil_spv_converter_get_patch_location_offset(dxil_spv_converter converter, unsigned* offset) {
    return with_translation(converter, [&](const Translation& done) { *offset = done.properties.location_offset; });
}

/// Under multiview the view is the layer, so the last stage cannot choose another.
dxil_spv_result dxil_spv_converter_is_multiview_compatible(dxil_spv_converter converter, dxil_spv_bool* is_compatible) {
    return with_translation(converter, [&](const Translation& done) {
        *is_compatible = !converter->settings.rasterises_views || !(done.properties.traits & D3DSPV_TRAIT_WRITES_LAYER);
    });
}

/// Any wave operation can reveal the size.
dxil_spv_bool dxil_spv_converter_uses_subgroup_size(dxil_spv_converter converter) {
    return module_uses(converter, D3DSPV_FEATURE_SUBGROUP_BASIC) ||
           module_uses(converter, D3DSPV_FEATURE_SUBGROUP_BALLOT);
}

dxil_spv_bool dxil_spv_converter_uses_shader_feature(dxil_spv_converter converter, dxil_spv_shader_feature feature) {
    return feature == DXIL_SPV_SHADER_FEATURE_NATIVE_16BIT_OPERATIONS &&
           (module_uses(converter, D3DSPV_FEATURE_FLOAT16) || module_uses(converter, D3DSPV_FEATURE_INT16));
}
