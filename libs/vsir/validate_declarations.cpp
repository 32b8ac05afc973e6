#include "base/limits.h"
#include "vsir/names.h"
#include "vsir/validator.h"

#include <algorithm>

namespace d3dspv::vsir {
namespace {

void validate_resource(const Resource& resource, const Module& module) {
    const bool class_fits = resource.kind == ResourceKind::constant_buffer
                                ? resource.register_class == RegisterClass::cbv
                            : resource.kind == ResourceKind::sampler ? resource.register_class == RegisterClass::sampler
                                                                     : resource.register_class <= RegisterClass::uav;
    const Type texel(resource.texel);
    const bool texel_fits = texel == f32 || texel.signless() == u32 || texel.signless() == u64;
    if (!class_fits || resource.has_texels() != texel_fits)
        malformed("a resource's class, kind and texel type do not fit together");
    check_resource(resource, module.properties.stage);
    if (resource.has_one_sample && (resource.is_uav() || !resource.is_multisampled()))
        malformed("only a multisampled SRV can be declared with one sample");
    if (resource.halves != 0 && ((resource.halves != 2 && resource.halves != 4) || texel != f32 || !resource.is_uav()))
        malformed("only a UAV of floats can have texels of halves, and then has 2 or 4");
}

bool fits_stage(const Varying& varying, Stage stage) {
    using enum Stage;
    const bool is_input = varying.direction == Direction::input;
    const auto is = [&](auto... members) { return ((stage == members) || ...); };
    return (stages::graphics.contains(stage) || (is(mesh) && !is_input)) &&
           (!varying.is_patch || (is_input ? is(domain, pixel) : is(hull, mesh))) &&
           (!(varying.is_per_vertex || varying.is_barycentric) || (is_input && is(pixel))) &&
           (!varying.is_second_source || (!is_input && is(pixel))) &&
           (!varying.capture.is_captured || (!is_input && is(vertex, domain, geometry))) &&
           (varying.stream == 0 || (!is_input && is(geometry)));
}

bool fits_interpolation(const Varying& varying, Stage stage) {
    const bool is_flat = varying.interpolation == Interpolation::flat;
    if (stage != Stage::pixel || varying.direction == Direction::output)
        return varying.interpolation == Interpolation::none;
    if (varying.is_barycentric)
        return varying.type == type_of(SystemValue::barycentrics) && varying.first_component == 0 && !is_flat &&
               !varying.is_per_vertex && !varying.is_patch;
    return is_flat || (varying.type.is_float() && !varying.is_per_vertex);
}

void validate_varying(const Varying& varying, Stage stage) {
    if (varying.type.bits() != 32 || varying.first_component > 4 - varying.type.count() ||
        varying.stream >= stream_count || varying.capture.buffer >= stream_count)
        malformed("a varying must be 32 bits wide and fit its location, stream and buffer");
    if (!fits_stage(varying, stage) || !fits_interpolation(varying, stage))
        malformed("a varying does not fit its stage, or has an interpolation mode that it cannot have");
}

void validate_register(const SystemRegister& held, const Properties& properties) {
    if (held.stream >= stream_count || held.count - 1 > 3 || held.first_component > 4 - held.count ||
        held.capture.buffer >= stream_count || !is_available(held.value, properties.stage, held.direction))
        malformed("a system value does not fit its register, stream or stage");
}

bool fits_stage(Storage storage, const Properties& properties) {
    const Stage stage = properties.stage;
    switch (storage) {
    case Storage::local:
    case Storage::constant: return true;
    case Storage::shared: return properties.has_group();
    case Storage::task_payload: return stage == Stage::amplification || stage == Stage::mesh;
    case Storage::incoming_payload: return stages::with_payload.contains(stage);
    case Storage::incoming_callable_data: return stage == Stage::callable;
    case Storage::callable_data: return stages::calling.contains(stage);
    case Storage::hit_attributes: return stages::with_hit.contains(stage);
    default: return stages::tracing.contains(stage);
    }
}

void validate_array(const Array& array, const Module& module) {
    const auto fits = [&](ValueId value) {
        return module.values[value].is_constant() && module.type_of(value) == array.element;
    };
    if (array.element.is_bool())
        malformed("an array cannot hold bools, which have no size");
    const bool may_start_set = array.storage <= Storage::constant;
    if (array.length == 0 || array.initial.size() > array.length || array.element.is_signed() ||
        array.element.is_none() || (array.element.is_matrix() && array.storage != Storage::local) ||
        !std::all_of(array.initial.begin(), array.initial.end(), fits) ||
        (!may_start_set && (!array.initial.empty() || array.starts_as_zero || array.padding != 0)))
        malformed("an array's storage, length and initial values do not fit together");
    if (!fits_stage(array.storage, module.properties))
        malformed("the stage cannot have an array of this storage");
}

/// Checks the kinds of storage of which a stage may have only one variable.
void check_singles(const Module& module) {
    for (const Storage storage :
         {Storage::task_payload, Storage::incoming_payload, Storage::incoming_callable_data, Storage::hit_attributes}) {
        if (std::count_if(module.arrays.begin(), module.arrays.end(),
                          [&](const Array& array) { return array.storage == storage; }) > 1)
            malformed("more than one array has the storage {}", name_of(storage));
    }
}

} // namespace

void check_resource(const Resource& resource, Stage stage) {
    if (resource.count == 0)
        malformed("a range of registers is empty");
    if (resource.is_structured() && resource.stride == 0)
        malformed("a structured buffer has a stride of zero");
    if (resource.is_uav() && (resource.is_cube() || resource.kind == ResourceKind::acceleration_structure))
        malformed("a cube texture or an acceleration structure cannot be a UAV");
    if (resource.is_rasterizer_ordered && stage != Stage::pixel)
        malformed("only a pixel shader can have rasterizer-ordered views");
}

void validate_declarations(const Module& module) {
    const Properties& properties = module.properties;
    check_properties(properties);
    limits::ray_objects.check(std::max(properties.query_count, properties.hit_object_count));
    if (properties.quad_layout != QuadLayout::none && properties.quad_layout != quad_layout_of(properties) &&
        (properties.quad_layout != QuadLayout::runs || quad_layout_of(properties) == QuadLayout::none))
        malformed("the thread group does not divide into quads of this layout");
    if (properties.rasterised_stream >= stream_count)
        malformed("the stage has no stream {}", properties.rasterised_stream);
    for (const Resource& resource : module.resources)
        validate_resource(resource, module);
    for (const Varying& varying : module.varyings)
        validate_varying(varying, properties.stage);
    for (const SystemRegister& held : module.system_registers)
        validate_register(held, properties);
    for (const Array& array : module.arrays)
        validate_array(array, module);
    for (const Temp& temp : module.temps) {
        if (temp.type.is_none() || temp.type.is_signed())
            malformed("a TEMP cannot have the type {}", type_name(temp.type));
    }
    check_singles(module);
}

} // namespace d3dspv::vsir
