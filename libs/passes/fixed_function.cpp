#include "vsir/fixed_function.h"
#include "passes/passes.h"
#include "vsir/rewrite.h"
#include "vsir/stage_interface.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

class FixedFunctionAdder {
public:
    FixedFunctionAdder(Module& module, std::span<const Parameter> given)
        : module_(module), builder_(module), parameters_(builder_, given) {}

    void add_clip_planes() {
        if (!parameters_.may_be_set(D3DSPV_PARAMETER_CLIP_PLANE_MASK))
            return;
        uint32_t& count = module_.properties.distances[number(Direction::output)].clip;
        if (count != 0)
            unsupported("a clip plane in a shader that writes its own clip distances");
        const Copy position = copy_position();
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

    void add_point_sprite(std::span<const ElementPlace> coordinates) {
        if (!parameters_.may_be_set(D3DSPV_PARAMETER_POINT_SPRITE))
            return;
        rewrite(builder_, [&](ValueId value) {
            const Instruction read = module_.values[value];
            if (read.op != Op::load_input || read.type.scalar() != Scalar::f32)
                return value;
            const Varying varying = module_.varyings[VaryingId{read.subject()}];
            for (const ElementPlace& element : coordinates) {
                if (element.location == varying.location && (element.mask >> varying.first_component & 1))
                    return sprite_for(read, varying.first_component - std::countr_zero(element.mask));
            }
            return value;
        });
    }

    void add_alpha_test() {
        constexpr uint32_t always = 8;
        if (!parameters_.may_differ(D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION, always))
            return;
        const Copy colour = copy_register(0, "an alpha test on a target");
        before_each_return(builder_, [&] { fixed_.test_alpha(builder_.load_temp(colour[3])); });
    }

    void add_fog_source(const ElementPlace& fog, const std::optional<ElementPlace>& specular) {
        const auto component = static_cast<uint32_t>(std::countr_zero(fog.mask));
        const bool is_own = find_varying(Direction::output, fog.location, component).has_value();

        const Copy position = copy_position();
        std::vector<std::pair<d3dspv_fog_source, TempId>> sources = {{D3DSPV_FOG_SOURCE_Z, position[2]},
                                                                     {D3DSPV_FOG_SOURCE_W, position[3]}};
        if (!is_own && specular && specular->mask == 0xf)
            sources.emplace_back(D3DSPV_FOG_SOURCE_SHADER_OR_SPECULAR,
                                 copy_register(specular->location, "fog from a colour")[3]);
        const TempId own = is_own ? copy_register(fog.location, "fog in a register")[component] : TempId::none;
        const VaryingId varying = fog_varying(Direction::output, fog);
        before_each_return(builder_, [&] {
            ValueId value = is_own ? builder_.load_temp(own) : math_.number(1);
            for (const auto& [choice, temp] : sources) {
                const ValueId is_chosen = parameters_.equals(parameters_.word(D3DSPV_PARAMETER_FOG_SOURCE), choice);
                value = math_.select(is_chosen, builder_.load_temp(temp), value);
            }
            store_component(varying, component, value);
        });
    }

    void add_fog(const ElementPlace& fog) {
        const Copy colour = copy_register(0, "fog on a target");
        const VaryingId id = fog_varying(Direction::input, fog);
        const Varying input = module_.varyings[id];
        before_each_return(builder_, [&] {
            const ValueId loaded = builder_.emit(Op::load_input, input.type, {}, number(id));
            const ValueId distance = builder_.extract(loaded, std::countr_zero(fog.mask) - input.first_component);
            const ValueId blended = fixed_.with_fog(builder_.subvector(load(colour), 0, 3), distance);
            for (uint32_t i = 0; i < 3; ++i) {
                if (const std::optional<VaryingId> target = find_varying(Direction::output, 0, i))
                    store_component(*target, i, builder_.extract(blended, i));
            }
        });
    }

private:
    using Copy = std::array<TempId, 4>;

    std::optional<VaryingId> find_varying(Direction direction, uint32_t location, uint32_t component) const {
        for (const VaryingId id : module_.varyings.ids()) {
            const Varying& varying = module_.varyings[id];
            if (varying.direction == direction && varying.location == location && !varying.is_barycentric &&
                component - varying.first_component < varying.type.count())
                return id;
        }
        return std::nullopt;
    }

    /// Returns the varying for FOG, and adds it if the shader does not declare one.
    VaryingId fog_varying(Direction direction, const ElementPlace& fog) {
        const auto component = static_cast<uint32_t>(std::countr_zero(fog.mask));
        if (fog.location >= StageInterface::register_count)
            unsupported("fog in a shader that has no register left for it");
        const std::optional<VaryingId> own = find_varying(direction, fog.location, component);
        if (own && (module_.varyings[*own].type.scalar() != Scalar::f32 || module_.varyings[*own].is_per_vertex))
            unsupported("fog in an element that is not an interpolated float");
        const Interpolation interpolation = direction == Direction::input ? Interpolation::linear : Interpolation::none;
        return own ? *own : module_.add_varying({direction, interpolation, f32, fog.location, component});
    }

    /// Stores one component, which is counted from the start of the register and not of the varying.
    void store_component(VaryingId varying, uint32_t component, ValueId value) {
        builder_.emit(Op::store_output, no_type, {value},
                      pack_immediate(varying, component - module_.varyings[varying].first_component));
    }

    Copy copy_position() {
        return copy_output([](const Instruction& store) {
            const bool is_position = store.op == Op::store_system && store.subject() == number(SystemValue::position);
            return is_position ? std::optional(store.detail()) : std::nullopt;
        });
    }

    Copy copy_register(uint32_t location, const char* purpose) {
        return copy_output([&](const Instruction& store) -> std::optional<uint32_t> {
            if (store.op != Op::store_output)
                return std::nullopt;
            const Varying& varying = module_.varyings[VaryingId{store.subject()}];
            if (varying.location != location)
                return std::nullopt;
            if (varying.type.scalar() != Scalar::f32)
                unsupported("{} that does not hold 32-bit floats", purpose);
            return varying.first_component + store.detail();
        });
    }

    /// Mirrors the stores to an output in four TEMPs, which start as (0, 0, 0, 1). `first_of` returns the first
    /// component that a store to that output writes, or nothing for any other instruction.
    Copy copy_output(auto first_of) {
        Copy copy{};
        builder_.insert_after(BlockId::entry, ValueId::none);
        for (uint32_t i = 0; i < copy.size(); ++i) {
            copy[i] = module_.temps.add({f32});
            builder_.store_temp(copy[i], math_.number(i == 3 ? 1 : 0));
        }
        rewrite(builder_, [&](ValueId value) {
            const Instruction store = module_.values[value];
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

    /// Returns what an input reads as under point sprites. `first` is the input's first component within its semantic.
    ValueId sprite_for(const Instruction& read, uint32_t first) {
        const ValueId input = builder_.emit(read.op, read.type, {}, read.immediate, read.flags);
        std::array<Component, 4> components{};
        for (uint32_t i = 0; i < components.size(); ++i)
            components[i] = {input, i - first < read.type.count() ? i - first : 0};
        return builder_.subvector(fixed_.with_point_sprite(builder_.gather_components(components)), first,
                                  read.type.count());
    }

    Module& module_;
    Builder builder_;
    D3d9Arithmetic math_{builder_, false};
    ParameterValues parameters_;
    FixedFunction fixed_{builder_, math_, parameters_};
};

} // namespace

void add_fixed_function(Module& module, const Options& options) {
    if (options.parameters.empty() || module.properties.is_legacy())
        return;
    FixedFunctionAdder adder(module, options.parameters);
    const FixedFunctionPlaces& places = options.fixed_function;
    const Stage stage = module.properties.stage;
    if (stage == Stage::vertex)
        adder.add_clip_planes();
    if (stages::making_vertices.contains(stage))
        adder.add_point_size();
    if (stage == Stage::pixel) {
        adder.add_point_sprite(places.texture_coordinates);
        adder.add_alpha_test();
    }
    if (places.fog && stage == Stage::pixel)
        adder.add_fog(*places.fog);
    else if (places.fog)
        adder.add_fog_source(*places.fog, places.specular);
}

} // namespace d3dspv::passes
