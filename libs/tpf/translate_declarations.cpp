#include "tpf/translator.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

template <typename Item>
void add_declared(std::vector<std::optional<Item>>& items, uint32_t index, const Item& item) {
    limits::register_number.check(index);
    if (index >= items.size())
        items.resize(index + 1);
    if (items[index])
        malformed("register {} is declared twice", index);
    items[index] = item;
}

} // namespace

ResourceKind Translator::kind_of(uint32_t dimension) {
    switch (static_cast<ResourceDimension>(dimension)) {
    case ResourceDimension::buffer: return ResourceKind::typed_buffer;
    case ResourceDimension::texture_1d: return ResourceKind::texture_1d;
    case ResourceDimension::texture_2d: return ResourceKind::texture_2d;
    case ResourceDimension::texture_2d_ms: return ResourceKind::texture_2d_ms;
    case ResourceDimension::texture_3d: return ResourceKind::texture_3d;
    case ResourceDimension::texture_cube: return ResourceKind::texture_cube;
    case ResourceDimension::texture_1d_array: return ResourceKind::texture_1d_array;
    case ResourceDimension::texture_2d_array: return ResourceKind::texture_2d_array;
    case ResourceDimension::texture_2d_ms_array: return ResourceKind::texture_2d_ms_array;
    case ResourceDimension::texture_cube_array: return ResourceKind::texture_cube_array;
    default: malformed("resource dimension {} is not valid for a typed resource", dimension);
    }
}

Scalar Translator::texel_of(uint32_t return_type) {
    switch (static_cast<ReturnType>(return_type)) {
    case ReturnType::unorm:
    case ReturnType::snorm:
    case ReturnType::float32: return Scalar::f32;
    case ReturnType::sint: return Scalar::i32;
    // Doubles are read from a format with 32-bit unsigned integer components.
    case ReturnType::float64:
    case ReturnType::mixed:
    case ReturnType::uint: return Scalar::u32;
    default: malformed("return type {} is unknown", return_type);
    }
}

bool Translator::translate_declaration() {
    switch (instruction_.opcode) {
    case Opcode::dcl_global_flags:
        may_refactor_ = instruction_.controls(11, 1);
        module_.properties.early_tests = instruction_.controls(13, 1);
        break;
    case Opcode::dcl_temps: declare_temps(instruction_.literal(0)); break;
    case Opcode::dcl_indexable_temp: declare_indexable_temp(); break;
    case Opcode::dcl_thread_group:
        if (module_.properties.stage != Stage::compute)
            malformed("only a compute shader has thread groups");
        module_.properties.group_size = {instruction_.literal(0), instruction_.literal(1), instruction_.literal(2)};
        break;
    case Opcode::dcl_tgsm_raw: declare_shared_memory(0, instruction_.literal(0)); break;
    case Opcode::dcl_tgsm_structured:
        declare_shared_memory(instruction_.literal(0), uint64_t{instruction_.literal(0)} * instruction_.literal(1));
        break;
    case Opcode::dcl_constantbuffer: declare_resource(RegisterClass::cbv, ResourceKind::constant_buffer); break;
    case Opcode::dcl_sampler: declare_resource(RegisterClass::sampler, ResourceKind::sampler); break;
    case Opcode::dcl_resource: declare_resource(RegisterClass::srv, kind_of(instruction_.controls(11, 5))); break;
    case Opcode::dcl_resource_raw: declare_resource(RegisterClass::srv, ResourceKind::raw_buffer); break;
    case Opcode::dcl_resource_structured: declare_resource(RegisterClass::srv, ResourceKind::structured_buffer); break;
    case Opcode::dcl_uav_typed: declare_resource(RegisterClass::uav, kind_of(instruction_.controls(11, 5))); break;
    case Opcode::dcl_uav_raw: declare_resource(RegisterClass::uav, ResourceKind::raw_buffer); break;
    case Opcode::dcl_uav_structured: declare_resource(RegisterClass::uav, ResourceKind::structured_buffer); break;
    case Opcode::dcl_input:
    case Opcode::dcl_input_sgv:
    case Opcode::dcl_input_siv:
    case Opcode::dcl_input_ps:
    case Opcode::dcl_input_ps_sgv:
    case Opcode::dcl_input_ps_siv: note_input(); break;
    case Opcode::dcl_output:
    case Opcode::dcl_output_sgv:
    case Opcode::dcl_output_siv: declare_special_output(); break;
    case Opcode::dcl_indexrange: declare_index_range(); break;
    case Opcode::dcl_function_body: break;
    case Opcode::dcl_function_table:
    case Opcode::dcl_interface: subroutines_.declare(instruction_); break;
    case Opcode::customdata:
    case Opcode::nop: return translate_flow();
    default: return false;
    }
    return true;
}

void Translator::declare_resource(RegisterClass register_class, ResourceKind kind) {
    const auto& indices = operand(0).indices;
    Resource resource{register_class, kind};
    uint32_t next_literal = 0;
    if (resource.has_texels())
        resource.texel = texel_of(bit_field(instruction_.literal(next_literal++), 0, 4));
    else if (resource.is_structured())
        resource.stride = instruction_.literal(next_literal++);
    if (kind == ResourceKind::constant_buffer) {
        const uint32_t rows = has_ranges_ ? instruction_.literal(next_literal++) : indices[1].offset;
        resource.size = std::min(rows, Resource::max_constant_rows) * Resource::row_size;
    }
    if (resource.is_uav()) {
        resource.globally_coherent = instruction_.controls(16, 1);
        resource.is_rasterizer_ordered = instruction_.controls(17, 1);
    } else {
        resource.declare_samples(instruction_.controls(16, 7));
    }

    resource.first_register = indices[0].offset;
    if (has_ranges_) {
        const uint32_t last = indices[2].offset;
        resource.first_register = indices[1].offset;
        resource.count = last == Resource::unbounded      ? last
                         : last < resource.first_register ? 0
                                                          : last - resource.first_register + 1;
        resource.space = instruction_.literal(next_literal);
    }
    add_declared(resources_[number(register_class)], indices[0].offset, module_.add_resource(resource));
}

void Translator::declare_temps(uint64_t count) {
    limits::temp_registers.check(count);
    registers_.grow_to(temp_slot(static_cast<uint32_t>(count)));
}

void Translator::declare_indexable_temp() {
    const uint32_t component_count = instruction_.literal(2);
    if (component_count < 1 || component_count > 4)
        malformed("a register cannot have {} components", component_count);
    IndexableTemp temp;
    while (temp.size() < component_count)
        temp.push_back(module_.add_array(Storage::local, u32, instruction_.literal(1)));
    add_declared(indexable_temps_, instruction_.literal(0), temp);
}

void Translator::declare_shared_memory(uint32_t stride, uint64_t size) {
    if (stride % 4 != 0 || size % 4 != 0)
        malformed("the size and stride of groupshared memory must be multiples of 4 bytes");
    add_declared(shared_memory_, operand(0).indices[0].offset,
                 {module_.add_array(Storage::shared, u32, size / 4), stride});
}

void Translator::declare_immediate_constants() {
    const uint32_t rows = instruction_.literal_count() / 4;
    if (immediate_constants_ || rows > Resource::max_constant_rows)
        malformed("there may be one immediate constant buffer, of up to {} rows", Resource::max_constant_rows);
    immediate_constants_ = module_.add_array(Storage::constant, u32x4, rows);
    for (uint32_t row = 0; row < rows; ++row) {
        std::array<ValueId, 4> components{};
        for (uint32_t i = 0; i < 4; ++i)
            components[i] = builder_.uint(instruction_.literal(4 * row + i));
        module_.arrays[*immediate_constants_].initial.push_back(constant_vector(module_, components));
    }
}

} // namespace d3dspv::tpf
