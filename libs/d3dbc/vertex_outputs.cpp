#include "d3dbc/outputs.h"

namespace d3dspv::d3dbc {
namespace {

using namespace vsir;

class VertexOutputs {
public:
    VertexOutputs(Context& context, const Elements& outputs)
        : context_(context), builder_(context.builder), math_(context.math), parameters_(context.parameters),
          outputs_(outputs), position_(written_value({Usage::position})) {}

    void store() {
        store_system(context_, SystemValue::position, position_);
        context_.module.properties.distances[number(Direction::output)].clip =
            context_.fixed_function.store_clip_distances(position_);
        const Element* size = written({Usage::point_size});
        context_.fixed_function.store_point_size(size ? written_scalar(*size) : ValueId::none);
        if (!context_.state.links) {
            store_for_any_pixel_shader();
            return;
        }
        for (const Link& link : *context_.state.links)
            store_semantic(link.semantic);
    }

private:
    const Element* written(Semantic semantic) const {
        const Element* element = outputs_.find(semantic);
        return element && element->used ? element : nullptr;
    }

    /// The first colour and fog stay 1 in every component, so that they leave the picture alone.
    std::array<float, 4> unwritten_value(Semantic semantic) const {
        std::array<float, 4> value = default_value(semantic);
        if (context_.state.zeroes_unwritten_varyings && semantic != Semantic{Usage::position})
            value[3] = value[0];
        return value;
    }

    ValueId fog_output(const Element& element) {
        const ValueId value = written_scalar(element);
        return builder_.splat(context_.state.clamps_fog ? math_.fog_factor(value) : value, 4);
    }

    ValueId written_value(Semantic semantic) {
        const Element* element = written(semantic);
        if (!element)
            return math_.vector(unwritten_value(semantic));
        const ValueId value = context_.floats(for_mask(all_components, [&](uint32_t i) {
            return bit_field(element->used, i, 1) ? context_.registers[first_slot_of(*element) + i]
                                                  : Component{math_.number(default_value(semantic)[i]), 0};
        }));
        return element->type == RegisterType::color_output ? builder_.saturate(value) : value;
    }

    ValueId written_scalar(const Element& element) {
        return context_.floats(context_.registers[first_slot_of(element) + std::countr_zero(element.used)]);
    }

    ValueId fog() {
        const Element* element = written({Usage::fog});
        const bool is_ordinary_output = !element || element->type != RegisterType::fog_output;
        if (is_ordinary_output && !parameters_.is_given(D3DSPV_PARAMETER_FOG_SOURCE))
            return written_value({Usage::fog});

        const ValueId source = parameters_.word(D3DSPV_PARAMETER_FOG_SOURCE);
        ValueId value = is_ordinary_output ? written_value({Usage::fog}) : fog_output(*element);
        const auto replace_if = [&](d3dspv_fog_source choice, ValueId vector, uint32_t component) {
            const ValueId is_chosen = parameters_.equals(source, choice);
            if (math_.known(is_chosen).value_or(true))
                value = math_.select(is_chosen, builder_.splat(builder_.extract(vector, component), 4), value);
        };
        if (!element)
            replace_if(D3DSPV_FOG_SOURCE_SHADER_OR_SPECULAR, written_value({Usage::color, 1}), 3);
        replace_if(D3DSPV_FOG_SOURCE_Z, position_, 2);
        replace_if(D3DSPV_FOG_SOURCE_W, position_, 3);
        return value;
    }

    void store_semantic(Semantic semantic) {
        const ValueId value = semantic == Semantic{Usage::fog} ? fog() : written_value(semantic);
        store_varying(context_, semantic, *context_.linkage.location_of(semantic), value);
        const Semantic flat{Usage::flat_color, semantic.index};
        if (semantic.usage == Usage::color && parameters_.is_late(D3DSPV_PARAMETER_FLAT_SHADING))
            store_varying(context_, flat, *context_.linkage.location_of(flat), value);
    }

    /// Returns how many locations are left for varyings. Vulkan guarantees 16, and counts the built-in outputs against
    /// them.
    uint32_t free_locations() const {
        constexpr uint32_t promised = 16;
        const uint32_t distances = context_.module.properties.distances[number(Direction::output)].clip;
        const bool has_size = written({Usage::point_size}) || context_.fixed_function.has_point_size();
        return promised - 1 - (has_size ? 1 : 0) - (distances + 3) / 4;
    }

    /// Stores the shader's outputs, and defaults for the other usual semantics, because a pixel shader may read inputs
    /// that the vertex shader does not write.
    void store_for_any_pixel_shader() {
        for (const Element& element : outputs_.all()) {
            if (element.semantic != Semantic{Usage::position} && element.semantic != Semantic{Usage::point_size})
                store_semantic(*element.semantic);
        }
        const size_t count = context_.is_in(profiles::model_3) ? free_locations() : semantics_before_model_3;
        for (const Semantic semantic : std::span(usual_semantics).first(count)) {
            if (!outputs_.find(semantic))
                store_semantic(semantic);
        }
    }

    Context& context_;
    Builder& builder_;
    D3d9Arithmetic& math_;
    ParameterValues& parameters_;
    const Elements& outputs_;
    ValueId position_;
};

} // namespace

void store_vertex_outputs(Context& context, const Elements& outputs) {
    VertexOutputs(context, outputs).store();
}

} // namespace d3dspv::d3dbc
