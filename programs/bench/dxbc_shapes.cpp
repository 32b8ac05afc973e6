// Writes pixel shaders in assembly by combining two ingredients. Every ingredient works on r0, which the shader
// returns.
#include "bench/shapes.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace d3dspv::bench {
namespace {

/// Something that a shader can have many of. The fields up to `subroutine` are patterns for for_each_number(), in which
/// {3} is a register number that the other ingredient does not use.
struct Ingredient {
    const char* name;
    std::string_view declaration;
    std::string_view before;
    std::string_view step;
    /// This ends a construct that `step` leaves open.
    std::string_view closer;
    std::string_view after;
    std::string_view subroutine;
    /// These enclose all the steps once.
    std::string_view start;
    std::string_view end;
    std::optional<d3dspv_register_class> register_class;
    bool has_counter = false;

    bool nests() const { return !closer.empty(); }
    /// Whether its steps can go between the steps of any other ingredient.
    bool fits_anywhere() const { return !nests() && start.empty(); }
};

/// Those that fit anywhere come last, so that they are the second of a pair.
constexpr Ingredient ingredients[] = {
    {.name = "breaks", .step = "iadd r0.x, r0.x, r0.y\nbreakc_z r0.x\n", .start = "loop\n", .end = "endloop\n"},
    {.name = "continues",
     .step = "iadd r0.x, r0.x, r0.y\ncontinuec_z r0.x\n",
     .start = "loop\n",
     .end = "break\nendloop\n"},
    {.name = "cases",
     .step = "break\ncase l({0})\niadd r0.x, r0.x, r0.y\n",
     .start = "switch r0.x\ndefault\n",
     .end = "break\nendswitch\n"},
    {.name = "fall-throughs",
     .step = "case l({0})\niadd r0.x, r0.x, r0.y\n",
     .start = "switch r0.x\ndefault\n",
     .end = "break\nendswitch\n"},
    {.name = "nested-ifs", .step = "if_nz r0.x\niadd r0.x, r0.x, r0.y\n", .closer = "endif\n"},
    {.name = "nested-loops", .step = "loop\nbreakc_z r0.x\niadd r0.x, r0.x, r0.y\n", .closer = "endloop\n"},
    {.name = "ifs", .step = "if_nz r0.x\niadd r0.x, r0.x, r0.y\nendif\n"},
    {.name = "loops", .step = "loop\nbreakc_z r0.x\niadd r0.x, r0.x, r0.y\nendloop\n"},
    {.name = "returns", .step = "iadd r0.x, r0.x, r0.y\nretc_z r0.x\n"},
    {.name = "discards", .step = "iadd r0.x, r0.x, r0.y\ndiscard_z r0.x\n"},
    {.name = "calls", .step = "call l{0}\n", .subroutine = "label l{0}\nretc_z r0.x\niadd r0.x, r0.x, r0.y\nret\n"},
    {.name = "temps", .before = "mov r{0}, v0\n", .step = "iadd r{0}, r{0}, r{1}\n", .after = "xor r0, r0, r{0}\n"},
    {.name = "arrays",
     .declaration = "dcl_indexableTemp x{0}[4], 1\n",
     .step = "mov x{0}[r0.x].x, r0.y\n",
     .after = "iadd r0.x, r0.x, x{0}[r0.y].x\n"},
    {.name = "constant-buffers",
     .declaration = "dcl_constantbuffer CB{3}[{3}:{3}][4], dynamicIndexed, space=0\n",
     .step = "iadd r0.x, r0.x, CB{3}[{3}][r0.x].x\n",
     .register_class = D3DSPV_REGISTER_CBV},
    {.name = "buffers",
     .declaration = "dcl_resource_raw T{3}[{3}:{3}], space=0\n",
     .step = "ld_raw r0.x, r0.x, T{3}[{3}].xxxx\n",
     .register_class = D3DSPV_REGISTER_SRV},
    {.name = "textures",
     .declaration = "dcl_resource_texture2d (float,float,float,float) T{3}[{3}:{3}], space=0\n",
     .step = "sample r0.z, v0, T{3}[{3}], S0[0]\niadd r0.x, r0.x, r0.z\n",
     .register_class = D3DSPV_REGISTER_SRV},
    {.name = "descriptor-indices", .step = "ld_raw r0.x, r0.x, T0[r0.x].xxxx\n"},
    {.name = "uavs",
     .declaration = "dcl_uav_structured U{3}[{3}:{3}], 4, space=0\n",
     .step = "imm_atomic_alloc r0.z, U{3}[{3}]\nstore_structured U{3}[{3}].x, r0.z, l(0), r0.x\n",
     .register_class = D3DSPV_REGISTER_UAV,
     .has_counter = true},
};

constexpr Ingredient no_ingredient = {.name = ""};

Job assemble_pair(const Ingredient& first, const Ingredient& second, uint32_t size) {
    const auto both = [&](std::string_view Ingredient::*pattern) {
        return for_each_number(first.*pattern, size) + for_each_number(second.*pattern, size, size);
    };
    std::string steps;
    if (second.fits_anywhere()) {
        for (uint32_t i = 1; i <= size; ++i) {
            steps += fmt::format(fmt::runtime(first.step), i, i - 1, i + 1, i);
            steps += fmt::format(fmt::runtime(second.step), i, i - 1, i + 1, i + size);
        }
    } else {
        steps = fmt::format("{}{}{}{}{}", for_each_number(first.step, size), second.start,
                            for_each_number(second.step, size), for_each_number(second.closer, size), second.end);
    }
    const uint32_t temp_count = first.before.empty() && second.before.empty() ? 1 : size + 1;
    Job text{fmt::format("ps_5_1\ndcl_sampler S0[0:0], mode_default, space=0\ndcl_resource_raw T0[0:*], space=1\n{}"
                         "dcl_input_ps linear v0\ndcl_output o0\ndcl_temps {}\n"
                         "mov r0, v0\nmov o0, v0\n{}{}{}{}{}{}mov o0, r0\nret\n{}",
                         both(&Ingredient::declaration), temp_count, both(&Ingredient::before), first.start, steps,
                         for_each_number(first.closer, size), first.end, both(&Ingredient::after),
                         both(&Ingredient::subroutine)),
             D3DSPV_SOURCE_TYPE_D3D_ASM};
    text.options.output_type = D3DSPV_OUTPUT_DXBC_TPF;
    Job job;
    text.run([&](std::string_view bytecode) { job.bytes = bytecode; });
    return job;
}

/// Gives each of the ingredient's registers a mapping like `model`, in the reverse of the shader's order.
void add_mappings(Job& job, const Ingredient& ingredient, uint32_t size, d3dspv_mapping model) {
    job.mappings = {
        {.register_class = D3DSPV_REGISTER_SAMPLER},
        {.register_class = D3DSPV_REGISTER_SRV, .space = 1, .binding = 1, .descriptor_count = D3DSPV_UNBOUNDED}};
    model.register_class = ingredient.register_class.value_or(D3DSPV_REGISTER_SRV);
    for (uint32_t i = size; i > 0; --i) {
        model.first_register = model.binding = model.offsets_binding = i;
        job.mappings.push_back(model);
        if (ingredient.has_counter)
            job.mappings.push_back({.register_class = D3DSPV_REGISTER_UAV,
                                    .first_register = i,
                                    .views = D3DSPV_VIEW_COUNTER,
                                    .set = 2,
                                    .binding = i});
    }
}

struct OptionSet {
    const char* name;
    bool needs_registers;
    void (*apply)(Job& job, const Ingredient& ingredient, uint32_t size);
};

constexpr OptionSet option_sets[] = {
    {"mappings", true,
     [](Job& job, const Ingredient& ingredient, uint32_t size) { add_mappings(job, ingredient, size, {.set = 1}); }},
    {"tables", true,
     [](Job& job, const Ingredient& ingredient, uint32_t size) {
         add_mappings(job, ingredient, size,
                      {.flags = D3DSPV_MAPPING_TABLE_OFFSET | D3DSPV_MAPPING_OFFSET_BUFFER,
                       .set = 1,
                       .descriptor_count = D3DSPV_UNBOUNDED,
                       .offsets_set = 3});
     }},
    {"combined-samplers", true,
     [](Job& job, const Ingredient& ingredient, uint32_t size) {
         add_mappings(job, ingredient, size, {.set = 1});
         for (uint32_t i = size; i > 0; --i)
             job.combined_samplers.push_back({.texture_register = i, .set = 3, .binding = i});
     }},
    // Without features, bounds are checked and discards are deferred.
    {"few-features", false,
     [](Job& job, const Ingredient& /*ingredient*/, uint32_t /*size*/) {
         static constexpr d3dspv_feature features[] = {D3DSPV_FEATURE_FRAGMENT_STORES_AND_ATOMICS,
                                                       D3DSPV_FEATURE_RUNTIME_DESCRIPTOR_ARRAY,
                                                       D3DSPV_FEATURE_STORAGE_BUFFER_DYNAMIC_INDEXING};
         job.options.features = features;
         job.options.feature_count = std::size(features);
     }},
};

/// DXBC may nest 1,000 deep.
uint32_t size_for(const Ingredient& first, const Ingredient& second) {
    return first.nests() && second.nests() ? 48 : first.nests() || second.nests() ? 96 : 300;
}

} // namespace

std::vector<Shape> dxbc_shapes() {
    std::vector<Shape> shapes;
    for (const Ingredient* first = std::begin(ingredients); first != std::end(ingredients); ++first) {
        for (const Ingredient* second = first + 1; second != std::end(ingredients); ++second)
            shapes.push_back({fmt::format("dxbc/{}+{}", first->name, second->name), size_for(*first, *second),
                              [=](uint32_t size) { return assemble_pair(*first, *second, size); }});
        for (const OptionSet& options : option_sets) {
            if (options.needs_registers && !first->register_class)
                continue;
            shapes.push_back({fmt::format("dxbc/{}+{}", first->name, options.name), size_for(*first, no_ingredient),
                              [first, &options](uint32_t size) {
                                  Job job = assemble_pair(*first, no_ingredient, size);
                                  options.apply(job, *first, size);
                                  return job;
                              }});
        }
    }
    // Both sizes of this one have more cases than a module has levels of nesting.
    const auto named = [](std::string_view name) {
        return std::find_if(std::begin(ingredients), std::end(ingredients),
                            [&](const Ingredient& each) { return each.name == name; });
    };
    shapes.push_back({"dxbc/many-fall-throughs+loops", 1100,
                      [=](uint32_t size) { return assemble_pair(*named("fall-throughs"), *named("loops"), size); }});
    return shapes;
}

} // namespace d3dspv::bench
