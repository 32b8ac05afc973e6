#include "shader-runner/execute.h"

#include "shader-runner/attachments.h"
#include "shader-runner/binder.h"
#include "shader-runner/compare.h"
#include "shader-runner/errors.h"
#include "shader-runner/faults.h"
#include "shader-runner/late_state.h"
#include "shader-runner/local_layouts.h"
#include "shader-runner/shaders.h"
#include "shader-runner/stages.h"
#include "shader-runner/vulkan/run.h"

#include <fmt/format.h>

#include <algorithm>

namespace d3dspv::runner {
namespace {

/// Returns the kind of one of a shader's forms, and also its number if another form has the same kind.
std::string name_of_form(const Shader& shader, size_t index) {
    const auto kind = [](const ShaderForm& form) {
        return form.file.has_extension() ? form.file.extension().string().substr(1) : "asm";
    };
    const std::string name = kind(shader.forms[index]);
    return std::ranges::count(shader.forms, name, kind) > 1 ? name + std::to_string(index + 1) : name;
}

void check_requirements(const Requirements& requirements, const Driver& driver) {
    for (const d3dspv_feature feature : requirements.features)
        driver.require(feature);
    if (requirements.wave_size && requirements.wave_size != driver.wave_size())
        throw Unavailable(fmt::format("the device's waves do not have {} lanes", *requirements.wave_size));
    if (requirements.min_wave_size && driver.properties_1_3().minSubgroupSize < *requirements.min_wave_size)
        throw Unavailable(fmt::format("the device's waves may have fewer than {} lanes", *requirements.min_wave_size));
    if (driver.lavapipe_release() && driver.lavapipe_release() < requirements.lavapipe_release)
        throw Unavailable(
            fmt::format("lavapipe has a bug that affects this test before Mesa {}", *requirements.lavapipe_release));
}

bool has_64_bit_texels(const std::vector<Module>& modules) {
    return std::ranges::any_of(modules, [](const Module& module) {
        return std::ranges::count(module.features(), D3DSPV_FEATURE_IMAGE_INT64_ATOMICS) > 0;
    });
}

class Execution {
public:
    Execution(Driver& driver, const Test& test, const Variant& variant, const Tools& tools)
        : driver_(driver), test_(test), target_(test.targets[variant.target]), stages_(test, variant.form, tools),
          setup_(test.setup) {}

    Outcome finish() &&;

private:
    void choose_layout();
    void translate_shaders();
    void bind(Binder& binder) const;
    void feed_attributes(Draw& state) const;
    void dispatch();
    void draw();
    void trace(Binder& binder);
    void compare();

    Driver& driver_;
    const Test& test_;
    const Target& target_;
    Stages stages_;
    std::optional<RootLayout> root_layout_;
    std::optional<LocalLayouts> local_layouts_;
    Setup setup_;
    Resources resources_;
    /// The modules, in pipeline order.
    std::vector<Module> modules_;
    Outcome outcome_;
};

void Execution::choose_layout() {
    RootSignature signature = find_root_signature(stages_.sources());
    // Ray-tracing shaders share one layout, in which their automatic bindings would collide.
    const bool needs_one = test_.pipeline() == Pipeline::rays || test_.indexes_heaps() || !test_.root_arguments.empty();
    if (!signature && (target_.layout_flags || (needs_one && test_.is_run)))
        signature = make_root_signature(test_);
    if (!signature)
        return;
    root_layout_.emplace(test_, signature, target_).set_up(setup_, resources_);
    local_layouts_.emplace(test_, *root_layout_);
}

void Execution::translate_shaders() {
    const std::vector<d3dspv_parameter> placed = place_parameters(test_, target_, setup_, resources_);
    d3dspv_instrument_info instrument = place_fault_buffer(target_.checks, setup_, resources_);
    instrument.next = target_.nvapi ? &*target_.nvapi : nullptr;
    const d3dspv_driver_info driver_info{D3DSPV_STRUCTURE_TYPE_DRIVER_INFO, &instrument, target_.driver};
    Options options = options_for(target_, driver_);
    for (size_t i = 0; i < stages_.sources().size(); ++i) {
        const std::vector<d3dspv_parameter> parameters = stages_.select_parameters(i, placed);
        const d3dspv_parameter_info parameter_info{D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO, &driver_info,
                                                   parameters.data(), static_cast<uint32_t>(parameters.size())};
        const d3dspv_usage_info usage_info{D3DSPV_STRUCTURE_TYPE_USAGE_INFO, &parameter_info, test_.usages.data(),
                                           static_cast<uint32_t>(test_.usages.size())};
        const void* common = test_.usages.empty() ? usage_info.next : &usage_info;

        d3dspv_binding_info bindings = local_layouts_ ? local_layouts_->binding_info(i) : d3dspv_binding_info{};
        const auto fields = root_layout_ ? root_layout_->list_fields(bindings) : std::vector<d3dspv_mapping_field>();
        const d3dspv_mapping_field_info field_info{D3DSPV_STRUCTURE_TYPE_MAPPING_FIELD_INFO, common, fields.data(),
                                                   static_cast<uint32_t>(fields.size())};
        bindings.next = &field_info;
        options.next = local_layouts_ ? &bindings : common;
        if (const std::optional<Module> module = stages_.translate(i, options, target_, outcome_))
            modules_.push_back(*module);
    }
}

void Execution::bind(Binder& binder) const {
    if (root_layout_)
        return root_layout_->bind(binder);
    for (const std::vector<View>& table : test_.tables) {
        for (const View& view : table)
            binder.add(view);
    }
}

void Execution::feed_attributes(Draw& state) const {
    const std::vector<Attribute>& attributes = test_.graphics.attributes;
    for (uint32_t i = 0; i < attributes.size(); ++i) {
        const std::optional<uint32_t> input = attributes[i].semantic ? stages_.find_input(*attributes[i].semantic) : i;
        if (!input)
            continue;
        state.attributes.resize(std::max<size_t>(state.attributes.size(), *input + 1));
        state.attributes[*input] = attributes[i].data;
        if (attributes[i].is_per_instance)
            state.instance_attributes.insert(*input);
    }
}

void Execution::dispatch() {
    Dispatch state{std::move(resources_), test_.groups, setup_};
    run(driver_, modules_[0], state);
    resources_ = std::move(state.resources);
}

void Execution::draw() {
    Draw state = test_.graphics.state;
    state.resources = std::move(resources_);
    state.setup = setup_;
    state.groups = test_.groups;
    feed_attributes(state);
    attach(test_.graphics, outcome_.buffers, state);
    run(driver_, modules_, state);
    copy_back(test_.graphics, state, outcome_.buffers);
    resources_ = std::move(state.resources);
}

void Execution::trace(Binder& binder) {
    Trace state = test_.rays.state;
    for (size_t table = 0; table < shader_table_count; ++table) {
        for (const TableEntry& entry : test_.rays.tables[table])
            state.tables[table].push_back(local_layouts_->make_record(entry, binder));
    }
    state.resources = std::move(resources_);
    state.size = test_.groups;
    state.setup = setup_;
    run(driver_, modules_, state);
    resources_ = std::move(state.resources);
}

void Execution::compare() {
    for (const Result& result : test_.results) {
        const HostBuffer& expected =
            result.expected_buffer ? outcome_.buffers[*result.expected_buffer] : result.expected;
        ++outcome_.check_count;
        if (std::string report = mismatch(result, expected, outcome_.buffers[result.actual]); !report.empty())
            outcome_.failures.push_back(std::move(report));
    }
}

Outcome Execution::finish() && {
    check_requirements(test_.requirements, driver_);
    choose_layout();
    translate_shaders();
    if (!test_.is_run || modules_.size() < stages_.sources().size())
        return std::move(outcome_);

    outcome_.buffers = test_.buffers;
    Binder binder(outcome_.buffers, resources_, has_64_bit_texels(modules_));
    bind(binder);
    if (test_.pipeline() == Pipeline::compute)
        dispatch();
    else if (test_.pipeline() == Pipeline::rays)
        trace(binder);
    else
        draw();
    binder.copy_back();
    outcome_.faults = describe_faults(resources_, stages_.sources(), modules_);
    if (test_.faults)
        check_faults(*test_.faults, outcome_);
    compare();
    return std::move(outcome_);
}

} // namespace

std::vector<Variant> variants_of(const Test& test) {
    const Shader& richest =
        *std::ranges::max_element(test.shaders, {}, [](const Shader& shader) { return shader.forms.size(); });
    std::vector<Variant> variants;
    for (size_t form = 0; form < std::max<size_t>(richest.forms.size(), 1); ++form) {
        for (size_t target = 0; target < test.targets.size(); ++target) {
            std::vector<std::string> parts{test.name, richest.forms.size() > 1 ? name_of_form(richest, form) : "",
                                           test.targets[target].name};
            if (parts.back().empty() && test.targets.size() > 1)
                parts.back() = fmt::format("target{}", target + 1);
            std::erase(parts, "");
            variants.push_back({form, target, fmt::to_string(fmt::join(parts, "/"))});
        }
    }
    return variants;
}

Outcome execute(Driver& driver, const Test& test, const Variant& variant, const Tools& tools) {
    return Execution(driver, test, variant, tools).finish();
}

} // namespace d3dspv::runner
