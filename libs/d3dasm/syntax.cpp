#include "d3dasm/syntax.h"

namespace d3dspv::d3dasm {
namespace {

using tpf::Opcode;
using tpf::RegisterType;

constexpr Choice flag(const Names& names, uint8_t bit) {
    return {&names, bit, 1, 0};
}

constexpr Choice dimension{&names::dimensions, 11, 5};
constexpr Choice coherent = flag(names::globally_coherent, 16);
constexpr Choice ordered = flag(names::rasterizer_ordered, 17);

constexpr std::array saturating = {flag(names::saturate, 13)};
constexpr std::array conditional = {Choice{&names::tests, 18, 1}};
// FXC 9.29 lists discard_nz as "discard".
constexpr std::array discarding = {Choice{&names::tests, 18, 1, 1}};
constexpr std::array barriers = {flag(names::sync_global, 14), flag(names::sync_group, 13),
                                 flag(names::sync_shared, 12), flag(names::sync_threads, 11)};
constexpr std::array typed_resource = {dimension};
constexpr std::array typed_uav = {dimension, coherent, ordered};
constexpr std::array untyped_uav = {coherent, ordered, flag(names::ordered_counter, 23)};
constexpr std::array indexable_interface = {flag(names::dynamic_interface, 11)};

constexpr Item named(std::string_view text, const Names& names, uint8_t bit_count) {
    return {text, ItemKind::choice, {&names, 11, bit_count}};
}

constexpr Item subject{" ", ItemKind::subject};
constexpr Item first_integer{" ", ItemKind::integer};
constexpr Item next_integer{", ", ItemKind::integer};
constexpr Item space{", space=", ItemKind::integer, {}, true};
constexpr Item system_value{", ", ItemKind::system_value};
constexpr Item interpolation = named(" ", names::interpolations, 4);
// FXC 9.30 omits the interpolation mode of a system-generated value, which is always constant.
constexpr Item constant_interpolation{" ", ItemKind::choice, {&names::interpolations, 11, 4, 1}};

constexpr std::array subject_alone = {subject};
constexpr std::array one_integer = {first_integer};
constexpr std::array typed = {Item{" ", ItemKind::return_types}, subject, space};
constexpr std::array raw = {subject, space};
constexpr std::array structured = {subject, next_integer, space};
constexpr std::array constant_buffer = {subject, Item{"[", ItemKind::integer, {}, true},
                                        Item{"]", ItemKind::text, {}, true}, named(", ", names::buffer_accesses, 1),
                                        space};
constexpr std::array sampler = {subject, named(", ", names::sampler_modes, 4), space};
constexpr std::array raw_shared = {subject, next_integer};
constexpr std::array structured_shared = {subject, next_integer, next_integer};
constexpr std::array index_range = {subject, first_integer};
constexpr std::array system_register = {subject, system_value};
constexpr std::array pixel_input = {interpolation, subject};
constexpr std::array interpreted_pixel_input = {interpolation, subject, system_value};
constexpr std::array generated_pixel_input = {constant_interpolation, subject, system_value};
constexpr std::array indexable_temp = {Item{" x", ItemKind::integer}, Item{"[", ItemKind::integer},
                                       Item{"], ", ItemKind::integer}};
constexpr std::array global_flags = {Item{"", ItemKind::global_flags}};
constexpr std::array thread_group = {first_integer, next_integer, next_integer};
constexpr std::array primitive = {named(" ", names::primitives, 6)};
constexpr std::array topology = {named(" ", names::topologies, 6)};
constexpr std::array control_points = {Item{" ", ItemKind::field, {nullptr, 11, 6}}};
constexpr std::array domain = {named(" ", names::domains, 2)};
constexpr std::array partitioning = {named(" ", names::partitionings, 3)};
constexpr std::array tessellator_output = {named(" ", names::tessellator_outputs, 3)};
constexpr std::array max_factor = {Item{" l(", ItemKind::real}, Item{")"}};
constexpr std::array function_body = {Item{" fb", ItemKind::integer}};
constexpr std::array function_table = {Item{" ft", ItemKind::integer}, Item{" = ", ItemKind::function_bodies}};
constexpr std::array interface = {Item{" fp", ItemKind::integer}, Item{"", ItemKind::interface}};

bool can_saturate(Opcode opcode) {
    const std::string_view results = tpf::info(opcode).destinations;
    return results.starts_with('f') || results.starts_with('d') || results.starts_with('*');
}

} // namespace

Syntax syntax_of(Opcode opcode) {
    switch (opcode) {
    case Opcode::breakc:
    case Opcode::callc:
    case Opcode::continuec:
    case Opcode::if_:
    case Opcode::retc: return {conditional};
    case Opcode::discard: return {discarding};
    case Opcode::sync: return {barriers};
    case Opcode::resinfo: return {saturating, Choice{&names::resinfo_results, 11, 2, 0}};
    case Opcode::sampleinfo: return {saturating, Choice{&names::sampleinfo_results, 11, 1, 0}};

    case Opcode::dcl_resource: return {typed_resource, {}, typed, RegisterType::resource};
    case Opcode::dcl_resource_raw: return {{}, {}, raw, RegisterType::resource};
    case Opcode::dcl_resource_structured: return {{}, {}, structured, RegisterType::resource};
    case Opcode::dcl_uav_typed: return {typed_uav, {}, typed, RegisterType::uav};
    case Opcode::dcl_uav_raw: return {untyped_uav, {}, raw, RegisterType::uav};
    case Opcode::dcl_uav_structured: return {untyped_uav, {}, structured, RegisterType::uav};
    case Opcode::dcl_constantbuffer: return {.items = constant_buffer, .subject = RegisterType::constant_buffer};
    case Opcode::dcl_sampler: return {.items = sampler, .subject = RegisterType::sampler};
    case Opcode::dcl_tgsm_raw: return {.items = raw_shared, .subject = RegisterType::group_shared};
    case Opcode::dcl_tgsm_structured: return {.items = structured_shared, .subject = RegisterType::group_shared};
    case Opcode::dcl_stream: return {.items = subject_alone, .subject = RegisterType::stream};

    case Opcode::dcl_input:
    case Opcode::dcl_output: return {.items = subject_alone};
    case Opcode::dcl_input_sgv:
    case Opcode::dcl_input_siv:
    case Opcode::dcl_output_sgv:
    case Opcode::dcl_output_siv: return {.items = system_register};
    case Opcode::dcl_input_ps: return {.items = pixel_input};
    case Opcode::dcl_input_ps_siv: return {.items = interpreted_pixel_input};
    case Opcode::dcl_input_ps_sgv: return {.items = generated_pixel_input};
    case Opcode::dcl_indexrange: return {.items = index_range};

    case Opcode::dcl_temps:
    case Opcode::dcl_maxout:
    case Opcode::dcl_gsinstances:
    case Opcode::dcl_hs_fork_phase_instance_count:
    case Opcode::dcl_hs_join_phase_instance_count: return {.items = one_integer};
    case Opcode::dcl_indexable_temp: return {.items = indexable_temp};
    case Opcode::dcl_global_flags: return {.items = global_flags};
    case Opcode::dcl_thread_group: return {.items = thread_group};
    case Opcode::dcl_inputprimitive: return {.items = primitive};
    case Opcode::dcl_outputtopology: return {.items = topology};
    case Opcode::dcl_input_control_point_count:
    case Opcode::dcl_output_control_point_count: return {.items = control_points};
    case Opcode::dcl_tessellator_domain: return {.items = domain};
    case Opcode::dcl_tessellator_partitioning: return {.items = partitioning};
    case Opcode::dcl_tessellator_output_primitive: return {.items = tessellator_output};
    case Opcode::dcl_hs_max_tessfactor: return {.items = max_factor};
    case Opcode::dcl_function_body: return {.items = function_body};
    case Opcode::dcl_function_table: return {.items = function_table};
    case Opcode::dcl_interface: return {.suffixes = indexable_interface, .items = interface};

    default: return can_saturate(opcode) ? Syntax{saturating} : Syntax{};
    }
}

bool declares_multisampled(Opcode opcode, uint32_t controls) {
    const auto shape =
        static_cast<tpf::ResourceDimension>(bit_field(controls, dimension.first_bit, dimension.bit_count));
    return opcode == Opcode::dcl_resource &&
           (shape == tpf::ResourceDimension::texture_2d_ms || shape == tpf::ResourceDimension::texture_2d_ms_array);
}

bool is_bound(RegisterType type) {
    return type == RegisterType::resource || type == RegisterType::uav || type == RegisterType::sampler ||
           type == RegisterType::constant_buffer;
}

RegisterSyntax syntax_of(RegisterType type) {
    switch (type) {
    case RegisterType::input: return {1, 2, 4, 4};
    case RegisterType::temp:
    case RegisterType::output:
    case RegisterType::immediate_constant_buffer:
    case RegisterType::patch_constant:
    case RegisterType::this_pointer:
    case RegisterType::function_input:
    case RegisterType::function_output: return {1, 1, 4, 4};
    case RegisterType::indexable_temp:
    case RegisterType::constant_buffer:
    case RegisterType::input_control_point:
    case RegisterType::output_control_point: return {2, 2, 4, 4};
    case RegisterType::resource:
    case RegisterType::uav:
    case RegisterType::group_shared: return {1, 1, 4, 0};
    case RegisterType::sampler:
    case RegisterType::label:
    case RegisterType::stream:
    case RegisterType::function_body:
    case RegisterType::function_table: return {1, 1, 0, 0};
    case RegisterType::interface: return {2, 2, 0, 0};
    case RegisterType::null: return {0, 0, 0, 0};
    case RegisterType::primitive_id:
    case RegisterType::output_coverage:
    case RegisterType::output_control_point_id:
    case RegisterType::fork_instance_id:
    case RegisterType::join_instance_id:
    case RegisterType::flattened_thread_id_in_group:
    case RegisterType::gs_instance_id: return {0, 0, 1, 0};
    case RegisterType::depth:
    case RegisterType::depth_greater_equal:
    case RegisterType::depth_less_equal:
    case RegisterType::stencil_ref:
    case RegisterType::input_coverage:
    case RegisterType::inner_coverage: return {0, 0, 1, 1};
    default: return {0, 0, 4, 4};
    }
}

} // namespace d3dspv::d3dasm
