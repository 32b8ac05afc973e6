// Checks the guarantees of each level that concern the whole module. The guarantees about single instructions follow
// from the opcode table.
#include "base/error.h"
#include "vsir/names.h"
#include "vsir/validator.h"

#include <algorithm>

namespace d3dspv::vsir {
namespace {

bool fits_kind(const Binding& binding, const Resource& view, const Properties& properties) {
    switch (binding.kind) {
    case BindingKind::none:
    case BindingKind::descriptor: return true;
    case BindingKind::texel_buffer: return view.is_untyped_buffer();
    case BindingKind::storage_buffer: return view.kind == ResourceKind::constant_buffer;
    case BindingKind::combined_sampler: return view.has_texels() && !view.is_uav();
    case BindingKind::address: return !view.has_texels() && view.kind != ResourceKind::sampler;
    case BindingKind::push_constants: return binding.role == Role::state;
    case BindingKind::shader_record: return binding.role == Role::state && properties.traces_rays();
    }
    return false;
}

void validate_binding(const Module& module, BindingId id) {
    const Binding& binding = module.bindings[id];
    const auto require = [&](bool holds, const char* otherwise) {
        if (!holds)
            malformed("binding d{} {}", number(id), otherwise);
    };
    require(binding.is_for_register() == module.resources.contains(binding.resource),
            "must name a resource if it is a view or a counter, and not otherwise");
    require(number(id) >= module.resources.size() ||
                (binding.role == Role::view && number(binding.resource) == number(id)),
            "must be the view of the resource with the same number");
    require(binding.count != 0, "has a count of zero");
    require(fits_kind(binding, module.view_of(binding), module.properties),
            "has a kind that does not suit what it holds");
    if (!binding.has_offsets())
        return;
    require(module.bindings.contains(binding.offsets) && binding.has_descriptors(), "cannot have these offsets");
    const Binding& table = module.bindings[binding.offsets];
    require(table.role == Role::offsets && table.kind == BindingKind::descriptor && !table.is_array(),
            "takes its offsets from a binding that is not a table of offsets");
}

void validate_bindings(const Module& module) {
    if (module.bindings.size() < module.resources.size())
        malformed("resource r{} has no binding", module.bindings.size());
    for (const BindingId id : module.bindings.ids())
        validate_binding(module, id);
    for (const BindingKind kind : {BindingKind::push_constants, BindingKind::shader_record}) {
        if (std::count_if(module.bindings.begin(), module.bindings.end(),
                          [&](const Binding& binding) { return binding.kind == kind; }) > 1)
            malformed("more than one binding has the kind {}", name_of(kind));
    }
}

bool shows_linking(const Varying& varying) {
    return varying.is_dropped || varying.is_second_source || varying.capture.is_captured;
}

bool lacks_interlock(const Module& module) {
    const auto is_ordered = [&](const Instruction& access) {
        return accesses_resource(access.op) && module.view_of(module.binding_of(access)).is_rasterizer_ordered;
    };
    return module.contains(is_ordered) &&
           !module.contains([](const Instruction& each) { return each.op == Op::begin_interlock; });
}

} // namespace

void validate_level(const Module& module) {
    const auto require = [&](bool holds, const char* otherwise) {
        if (!holds)
            malformed("a module at the level {} {}", name_of(module.level), otherwise);
    };
    if (module.level < Level::linked)
        require(std::none_of(module.varyings.begin(), module.varyings.end(), shows_linking),
                "cannot have a dropped, captured or second-source varying");
    if (module.level < Level::bound)
        require(module.bindings.size() == 0, "cannot have bindings");
    else
        validate_bindings(module);
    if (module.level >= Level::interlocked)
        require(!lacks_interlock(module), "needs an interlock around its accesses to rasterizer-ordered views");
    if (module.level == Level::finalised)
        require(module.form == Form::structured, "must be structured");
}

} // namespace d3dspv::vsir
