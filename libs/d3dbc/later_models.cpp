#include "d3dbc/later_models.h"

#include "d3dbc/fixed_function.h"
#include "vsir/rewrite.h"

#include <algorithm>

namespace d3dspv::d3dbc {
namespace {

using namespace vsir;

bool is_coordinate(const d3dspv_signature_element& element) {
    constexpr char lower_case_bit = 0x20;
    const std::string_view name = element.semantic;
    const std::string_view wanted = "texcoord";
    return std::equal(name.begin(), name.end(), wanted.begin(), wanted.end(),
                      [](char letter, char lower) { return (letter | lower_case_bit) == lower; });
}

class Surroundings {
public:
    Surroundings(Module& module, std::span<const d3dspv_parameter> given)
        : module_(module), builder_(module), parameters_(builder_, given) {}

    void add_clip_planes() {
        if (!parameters_.may_be_set(D3DSPV_PARAMETER_CLIP_PLANE_MASK))
            return;
        uint32_t& count = module_.properties.distances[number(Direction::output)].clip;
        if (count != 0)
            unsupported("a clip plane in a shader that writes its own clip distances");
        const Copy position = copy_output([](const vsir::Instruction& store) {
            const bool is_position = store.op == Op::store_system && store.subject() == number(SystemValue::position);
            return is_position ? std::optional(store.detail()) : std::nullopt;
        });
        before_each_return(builder_, [&] { count = fixed_.store_clip_distances(load(position)); });
    }

    void add_point_size() {
        if (module_.properties.stage != Stage::geometry) {
            builder_.insert_after(BlockId::entry, ValueId::none);
            fixed_.store_point_size(ValueId::none);
            return;
        }
        rewrite(builder_, [&](ValueId value) {
            if (module_.values[value].op == Op::emit_vertex)
                fixed_.store_point_size(ValueId::none);
            return value;
        });
    }

    void add_point_sprite(const d3dspv_signature& inputs) {
        if (!parameters_.may_be_set(D3DSPV_PARAMETER_POINT_SPRITE))
            return;
        rewrite(builder_, [&](ValueId value) {
            const vsir::Instruction read = module_.values[value];
            if (read.op != Op::load_input || read.type.scalar() != Scalar::f32)
                return value;
            const Varying varying = module_.varyings[VaryingId{read.subject()}];
            for (const d3dspv_signature_element& element : std::span(inputs.elements, inputs.element_count)) {
                if (element.register_index == varying.location && bit_field(element.mask, varying.first_component, 1) &&
                    is_coordinate(element))
                    return sprite_for(read, varying.first_component - std::countr_zero(element.mask));
            }
            return value;
        });
    }

    void add_alpha_test() {
        constexpr uint32_t always = 8;
        if (!parameters_.may_differ(D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION, always))
            return;
        const Copy colour = copy_output([&](const vsir::Instruction& store) -> std::optional<uint32_t> {
            if (store.op != Op::store_output)
                return std::nullopt;
            const Varying& varying = module_.varyings[VaryingId{store.subject()}];
            if (varying.location != 0)
                return std::nullopt;
            if (varying.type.scalar() != Scalar::f32)
                unsupported("an alpha test on a target that does not hold 32-bit floats");
            return varying.first_component + store.detail();
        });
        before_each_return(builder_, [&] { fixed_.test_alpha(builder_.load_temp(colour[3])); });
    }

private:
    using Copy = std::array<TempId, 4>;

    /// Keeps what is stored to an output, which starts as (0, 0, 0, 1). `first_of` gives the first component that a
    /// store writes, or nothing for any other instruction.
    Copy copy_output(auto first_of) {
        Copy copy{};
        builder_.insert_after(BlockId::entry, ValueId::none);
        for (uint32_t i = 0; i < copy.size(); ++i) {
            copy[i] = module_.temps.add({f32});
            builder_.store_temp(copy[i], math_.number(i == 3 ? 1 : 0));
        }
        rewrite(builder_, [&](ValueId value) {
            const vsir::Instruction store = module_.values[value];
            const std::optional<uint32_t> first = first_of(store);
            for (uint32_t i = 0; first && i < builder_.type_of(module_.operand(value, 0)).count(); ++i) {
                ValueId component = builder_.extract(module_.operand(value, 0), i);
                if (store.flags & Flags::guarded)
                    component =
                        builder_.select(module_.operand(value, 1), component, builder_.load_temp(copy[*first + i]));
                builder_.store_temp(copy[*first + i], component);
            }
            return value;
        });
        return copy;
    }

    ValueId load(const Copy& copy) {
        std::array<ValueId, 4> components{};
        for (uint32_t i = 0; i < copy.size(); ++i)
            components[i] = builder_.load_temp(copy[i]);
        return builder_.construct(components);
    }

    /// `first` is the input's first component within its semantic.
    ValueId sprite_for(const vsir::Instruction& read, uint32_t first) {
        const ValueId input = builder_.emit(read.op, read.type, {}, read.immediate, read.flags);
        std::array<Lane, 4> lanes{};
        for (uint32_t i = 0; i < lanes.size(); ++i)
            lanes[i] = {input, i - first < read.type.count() ? i - first : 0};
        return builder_.subvector(fixed_.with_point_sprite(builder_.gather_lanes(lanes)), first, read.type.count());
    }

    Module& module_;
    Builder builder_;
    Arithmetic math_{builder_, false};
    Parameters parameters_;
    FixedFunction fixed_{builder_, math_, parameters_};
};

} // namespace

void add_fixed_function(Module& module, std::span<const d3dspv_parameter> given, const d3dspv_signature& inputs) {
    constexpr uint32_t first_later_model = 4;
    if (given.empty() || module.properties.model_major < first_later_model || module.is_lowered)
        return;
    Surroundings surroundings(module, given);
    const Stage stage = module.properties.stage;
    if (stage == Stage::vertex)
        surroundings.add_clip_planes();
    if (stage == Stage::vertex || stage == Stage::domain || stage == Stage::geometry)
        surroundings.add_point_size();
    if (stage == Stage::pixel) {
        surroundings.add_point_sprite(inputs);
        surroundings.add_alpha_test();
    }
}

bool needs_inputs(std::span<const d3dspv_parameter> given) {
    return std::any_of(given.begin(), given.end(),
                       [](const d3dspv_parameter& each) { return each.name == D3DSPV_PARAMETER_POINT_SPRITE; });
}

} // namespace d3dspv::d3dbc
