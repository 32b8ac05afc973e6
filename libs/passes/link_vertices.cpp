// An output register may be needed in several places, but a SPIR-V variable has only one. Each store is therefore
// repeated for the other places, and is dropped if its own place is not needed.
#include "passes/linking.h"
#include "vsir/rewrite.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Some components of an output register, and another place to which they are also stored.
struct Route {
    uint32_t stream;
    RegisterSlice from;
    /// The operation is store_output or store_system, and the immediate is that of the first component.
    Op op;
    uint32_t immediate;
    Scalar scalar;
};

/// Whether only the rasteriser uses the value. Vulkan has no input for it in stages before the pixel shader.
bool is_for_rasteriser(SystemValue value) {
    return value == SystemValue::layer || value == SystemValue::viewport || value == SystemValue::shading_rate;
}

/// Returns a system value's components, without any extra ones that the signature declares.
RegisterSlice components_of(const SystemRegister& held) {
    const uint32_t count = is_indexed(held.value) ? held.count : std::min(held.count, type_of(held.value).count());
    return {held.location, held.first_component, count};
}

class VertexLinker {
public:
    VertexLinker(Builder& builder, const Options& options, bool adds_point_size)
        : builder_(builder), module_(builder.module()), options_(options), linkage_(options.linkage),
          adds_point_size_(adds_point_size) {}

    void run() {
        const uint32_t streams = module_.properties.stage == Stage::geometry ? stream_count : 1;
        module_.properties.rasterised_stream = linkage_.rasterised_stream < streams ? linkage_.rasterised_stream : 0;
        module_.properties.strides = linkage_.strides;
        route_system_values();
        drop_unread();
        for (const Capture& capture : linkage_.captures)
            capture_place(capture) = {true, capture.buffer, capture.offset};
        // This follows the captures, which find their outputs by the original register.
        for (const OutputMove& move : linkage_.moves)
            route_move(move);
        if (!fits_output_limits())
            drop_optional_copies();
        const auto is_dropped = [](const Varying& varying) { return varying.is_dropped; };
        const auto is_checked = [](const SystemRegister& held) { return is_for_rasteriser(held.value); };
        if (!routes_.empty() || module_.properties.stage == Stage::geometry || linkage_.rasterised_stream != 0 ||
            std::any_of(module_.system_registers.begin(), module_.system_registers.end(), is_checked) ||
            std::any_of(module_.varyings.begin(), module_.varyings.end(), is_dropped))
            rewrite(builder_, [&](ValueId value) { return link(value); });
        if (module_.properties.stage != Stage::geometry) {
            builder_.insert_after(BlockId::entry, ValueId::none);
            zero_unwritten();
        }
    }

private:
    void route_system_values() {
        DistanceCounts& distances = module_.properties.distances[number(Direction::output)];
        if (linkage_.rasterised_stream != 0)
            distances = {};
        for (const SystemRegister& held : module_.system_registers) {
            if (held.direction != Direction::output || held.stream != linkage_.rasterised_stream)
                continue;
            if (held.stream != 0) {
                uint32_t& count = held.value == SystemValue::clip_distance ? distances.clip : distances.cull;
                count += is_indexed(held.value) ? held.count : 0;
                routes_.push_back({held.stream, components_of(held), Op::store_system,
                                   pack_immediate(held.value, held.first_index), type_of(held.value).scalar()});
            }
            // These are also copied to their registers. Most stages have no input built-in for them, and a pixel
            // shader's built-in may hold a different value.
            if (held.stream == 0 && is_for_rasteriser(held.value) &&
                (module_.properties.stage != Stage::geometry || is_replaced_by_rasteriser(held.value, options_))) {
                const VaryingId copy = module_.add_varying({.direction = Direction::output,
                                                            .type = u32,
                                                            .location = held.location,
                                                            .first_component = held.first_component});
                routes_.push_back({0, components_of(held), Op::store_output, number(copy), Scalar::u32});
                copies_.push_back(copy);
            }
        }
    }

    /// Vulkan devices have the same output limits as Direct3D, but they count built-ins toward them.
    bool fits_output_limits() const {
        constexpr uint32_t most_vertex_components = 128;
        constexpr uint32_t most_geometry_components = 1024;
        uint32_t built_ins = adds_point_size_ ? 1 : 0;
        for (const SystemRegister& held : module_.system_registers) {
            if (held.direction == Direction::output && held.stream == linkage_.rasterised_stream)
                built_ins += components_of(held).count;
        }
        uint32_t components = built_ins;
        for (const Varying& varying : module_.varyings) {
            if (varying.direction != Direction::output || varying.is_dropped)
                continue;
            if (4 * varying.location + varying.first_component + varying.type.count() + built_ins >
                most_vertex_components)
                return false;
            components += varying.type.count();
        }
        return module_.properties.stage != Stage::geometry ||
               components * module_.properties.output_vertices <= most_geometry_components;
    }

    /// Drops the copies of the layer and viewport to keep the pipeline valid, unless the next stage is known. Few pixel
    /// shaders read them.
    void drop_optional_copies() {
        module_.unkept_rules.set(D3DSPV_RULE_OUTPUT_LIMIT);
        if (module_.properties.stage != Stage::geometry || linkage_.has_following)
            return;
        for (const VaryingId copy : copies_)
            module_.varyings[copy].is_dropped |= !module_.varyings[copy].capture.is_captured;
        forget_dropped_routes();
    }

    void forget_dropped_routes() {
        std::erase_if(routes_, [&](const Route& route) {
            return route.op == Op::store_output && module_.varyings[VaryingId{route.immediate}].is_dropped;
        });
    }

    void drop_unread() {
        for (Varying& varying : module_.varyings) {
            if (varying.direction != Direction::output)
                continue;
            varying.is_dropped = varying.stream != linkage_.rasterised_stream ||
                                 std::any_of(linkage_.unread_outputs.begin(), linkage_.unread_outputs.end(),
                                             [&](const RegisterSlice& unread) { return overlaps(unread, varying); });
            if (!varying.is_dropped)
                free_ = {std::max(free_.location, varying.location + 1)};
        }
        for (const OutputMove& move : linkage_.moves)
            free_ = {std::max(free_.location, move.input.location + 1)};
        forget_dropped_routes();
    }

    /// Whether a built-in holds exactly what the shader writes to this register.
    bool can_capture(const SystemRegister& held) const {
        const uint32_t count = is_indexed(held.value) ? length_of(held.value, module_.properties, Direction::output)
                                                      : type_of(held.value).count();
        return held.direction == Direction::output && held.stream == 0 && linkage_.rasterised_stream == 0 &&
               held.count == count && !is_replaced_by_rasteriser(held.value, options_) &&
               !(linkage_.precedes_other_stage && is_for_rasteriser(held.value));
    }

    /// Returns the variable to capture. A copy is added only for part of a variable, or for one that is captured twice.
    CapturePlace& capture_place(const Capture& capture) {
        const RegisterSlice& wanted = capture.output;
        const auto is_wanted = [&](const auto& output, uint32_t count) {
            return !output.capture.is_captured && output.stream == capture.stream &&
                   output.location == wanted.location && output.first_component == wanted.first &&
                   count == wanted.count;
        };
        for (Varying& varying : module_.varyings) {
            if (varying.direction == Direction::output && !varying.is_dropped &&
                is_wanted(varying, varying.type.count()))
                return varying.capture;
        }
        for (SystemRegister& held : module_.system_registers) {
            if (can_capture(held) && is_wanted(held, held.count))
                return held.capture;
        }
        if (free_.first + wanted.count > 4 || (free_.first != 0 && capture.stream != free_stream_))
            free_ = {free_.location + 1};
        const VaryingId copy = module_.add_varying({.direction = Direction::output,
                                                    .type = u32.with_count(wanted.count),
                                                    .location = free_.location,
                                                    .first_component = free_.first,
                                                    .stream = capture.stream});
        free_.first += wanted.count;
        free_stream_ = capture.stream;
        routes_.push_back({capture.stream, wanted, Op::store_output, number(copy), Scalar::u32});
        return module_.varyings[copy].capture;
    }

    void route_move(const OutputMove& move) {
        const uint32_t stream = module_.properties.rasterised_stream;
        const VaryingId moved = module_.add_varying({.direction = Direction::output,
                                                     .type = Type(move.scalar, move.input.count),
                                                     .location = move.input.location,
                                                     .first_component = move.input.first,
                                                     .stream = stream});
        const uint32_t count = std::min(move.output.count, move.input.count);
        routes_.push_back({stream,
                           {move.output.location, move.output.first, count},
                           Op::store_output,
                           number(moved),
                           Type(move.scalar).signless().scalar()});
        for (uint32_t component = count; component < move.input.count; ++component)
            unwritten_.emplace_back(moved, component);
    }

    void zero_unwritten() {
        for (const auto& [varying, component] : unwritten_) {
            const ValueId zero = builder_.constant(module_.varyings[varying].type.element().signless(), 0);
            builder_.emit(Op::store_output, no_type, {zero}, pack_immediate(varying, component));
        }
    }

    /// Repeats a store along each route from its register. The arguments give the place of its first component.
    void follow_routes(ValueId value, uint32_t stream, uint32_t location, uint32_t first_component) {
        const ValueId stored = module_.operand(value, 0);
        const bool is_guarded = module_.values[value].flags & Flags::guarded;
        for (const Route& route : routes_) {
            for (uint32_t i = 0; i < builder_.type_of(stored).count(); ++i) {
                const uint32_t position = first_component + i - route.from.first;
                if (route.stream != stream || route.from.location != location || position >= route.from.count)
                    continue;
                ValueId part = builder_.bitcast(Type(route.scalar), builder_.extract(stored, i));
                if (route.op == Op::store_system)
                    part =
                        rasterised_value(builder_, options_, static_cast<SystemValue>(route.immediate & 0xffff), part);
                const uint32_t immediate = route.immediate + pack_immediate(0, position);
                if (is_guarded)
                    builder_.emit_guarded(module_.operand(value, 1), route.op, no_type, {part}, immediate);
                else
                    builder_.emit(route.op, no_type, {part}, immediate);
            }
        }
    }

    ValueId link_system_store(ValueId value) {
        const auto stored = static_cast<SystemValue>(module_.values[value].subject());
        const uint32_t index = module_.values[value].detail();
        for (const SystemRegister& held : module_.system_registers) {
            if (held.direction == Direction::output && held.stream == 0 && held.value == stored &&
                index - held.first_index < held.count)
                follow_routes(value, 0, held.location, held.first_component + index - held.first_index);
        }
        if (linkage_.rasterised_stream != 0 || (linkage_.precedes_other_stage && is_for_rasteriser(stored)))
            return ValueId::none;
        const ValueId rasterised = rasterised_value(builder_, options_, stored, module_.operand(value, 0));
        module_.operands(value)[0] = rasterised;
        return value;
    }

    ValueId link(ValueId value) {
        const Instruction instruction = module_.values[value];
        switch (instruction.op) {
        case Op::store_output: {
            const Varying varying = module_.varyings[VaryingId{instruction.subject()}];
            follow_routes(value, varying.stream, varying.location, varying.first_component + instruction.detail());
            return varying.is_dropped ? ValueId::none : value;
        }
        case Op::store_system: return link_system_store(value);
        case Op::emit_vertex:
            if (instruction.immediate == linkage_.rasterised_stream)
                zero_unwritten();
            [[fallthrough]];
        case Op::end_primitive:
            return instruction.immediate == linkage_.rasterised_stream || !linkage_.captures.empty() ? value
                                                                                                     : ValueId::none;
        default: return value;
        }
    }

    Builder& builder_;
    Module& module_;
    const Options& options_;
    const Linkage& linkage_;
    bool adds_point_size_;
    std::vector<Route> routes_;
    /// The varyings that hold a copy of a built-in for the next stage.
    std::vector<VaryingId> copies_;
    /// The components that the next stage reads but no output writes.
    std::vector<std::pair<VaryingId, uint32_t>> unwritten_;
    /// The next free place for a variable that only stream output uses.
    RegisterSlice free_;
    uint32_t free_stream_ = 0;
};

} // namespace

void link_vertices(Builder& builder, const Options& options, bool adds_point_size) {
    VertexLinker(builder, options, adds_point_size).run();
}

} // namespace d3dspv::passes
