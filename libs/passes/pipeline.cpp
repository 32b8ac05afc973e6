#include "passes/pipeline.h"

#include "base/error.h"
#include "base/trace.h"
#include "vsir/validator.h"

namespace d3dspv::passes {
namespace {

struct Run {
    vsir::Module& module;
    const Options& options;
    std::string& warnings;
};

struct Pass {
    const char* name;
    void (*run)(const Run& run);
};

constexpr std::array pipeline = {
    // Names the module as its reader left it.
    Pass{"read", [](const Run&) {}},
    // Runs before `link`, which drops the vertices of streams that nothing reads, although they count.
    Pass{"limit-vertices", [](const Run& run) { limit_vertices(run.module); }},
    // Runs before `lower`, which turns some wave reads into quad reads that need no particular layout.
    Pass{"arrange-quads", [](const Run& run) { arrange_quads(run.module, run.options.target); }},
    Pass{"link", [](const Run& run) { link(run.module, run.options); }},
    Pass{"work-around", [](const Run& run) { work_around(run.module, run.options); }},
    // How a buffer is lowered depends on what it is bound as.
    Pass{"bind", [](const Run& run) { bind(run.module, run.options); }},
    Pass{"lower", [](const Run& run) { lower(run.module, run.options, run.warnings); }},
    // Runs after `lower`, which splits buffer accesses into the words that Direct3D checks one by one.
    Pass{"check-bounds", [](const Run& run) { check_bounds(run.module, run.options.target); }},
    // Before a deferred discard, which must not kill a lane inside the interlock.
    Pass{"interlock", [](const Run& run) { interlock(run.module); }},
    // After lowering, which adds stores to guard and asks for helper lanes.
    Pass{"defer-discard",
         [](const Run& run) {
             if (!run.options.target.can_demote())
                 defer_discard(run.module);
         }},
    // Before the graph is shaped, so that dead phis are not carried through it.
    Pass{"remove-dead-code", [](const Run& run) { remove_dead_code(run.module); }},
    // While the blocks are still in the order that the compiler gave them.
    Pass{"hold-returns", [](const Run& run) { hold_returns(run.module); }},
    Pass{"lower-switch", [](const Run& run) { lower_switches(run.module, run.options.switch_lowering); }},
    Pass{"structurise", [](const Run& run) { structurise(run.module, run.warnings); }},
    // This and the next need the structured form, to tell where lanes part and meet.
    Pass{"mark-non-uniform", [](const Run& run) { mark_non_uniform(run.module, run.options); }},
    Pass{"hoist-derivatives",
         [](const Run& run) {
             if (!run.options.has(D3DSPV_WORKAROUND_TRUST_DRIVER_DERIVATIVES))
                 hoist_derivatives(run.module);
         }},
    Pass{"expand-guards", [](const Run& run) { expand_guards(run.module); }},
    // After those two, which add phis of their own.
    Pass{"eliminate-phis", [](const Run& run) { eliminate_phis(run.module, run.options.materialisation); }},
    // After the phis, whose loads may cross blocks too. Structurising has done the minimal extent.
    Pass{"materialise",
         [](const Run& run) {
             if (run.options.materialisation == Extent::all)
                 materialise(run.module, Extent::all);
         }},
    Pass{"allocate-temps", [](const Run& run) { allocate_temps(run.module); }},
};

void validate_after(const Pass& pass, const vsir::Module& module) {
    try {
        vsir::validate(module);
    } catch (const Error& error) {
        fail(Fault::internal, "VSIR is invalid after the pass \"{}\": {}", pass.name, error.what());
    }
}

} // namespace

const char* pass_name(uint32_t index) {
    return index < pipeline.size() ? pipeline[index].name : nullptr;
}

std::optional<uint32_t> find_pass(std::string_view name) {
    for (uint32_t index = 0; index < pipeline.size(); ++index) {
        if (name == pipeline[index].name)
            return index;
    }
    return std::nullopt;
}

void run_pipeline(vsir::Module& module, const Options& options, std::string& warnings) {
    for (uint32_t index = 0; index < pipeline.size() && index <= options.last_pass; ++index) {
        pipeline[index].run({module, options, warnings});
        if (options.validate)
            validate_after(pipeline[index], module);
        end_phase(options.trace, pipeline[index].name);
    }
}

} // namespace d3dspv::passes
