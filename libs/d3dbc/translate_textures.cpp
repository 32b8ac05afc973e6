#include "d3dbc/translator.h"

namespace d3dspv::d3dbc {
namespace {

using namespace vsir;

constexpr uint32_t xyz = 0b0111;

} // namespace

/// Translates the texture instructions of shader models 2 and 3.
Components Translator::compute_lookup() {
    const Operand& sampler = source(1);
    if (sampler.type != RegisterType::sampler || sampler.is_relative)
        malformed("{} is not a sampler", sampler.name());
    Lookup lookup{sampler.number, fetch(source(0), xyz)};
    switch (instruction_->opcode) {
    case Opcode::texldp: lookup.divisor = read_scalar(0); break;
    case Opcode::texldb: lookup.bias = read_scalar(0); break;
    case Opcode::texldl: lookup.level = read_scalar(0); break;
    case Opcode::texldd:
        lookup.x_gradient = fetch(source(2), xyz);
        lookup.y_gradient = fetch(source(3), xyz);
        break;
    default: break;
    }
    const Components texel = samplers_.sample(lookup);
    return for_mask(mask_, [&](uint32_t position) { return texel.items[sampler.component(position)]; });
}

void Translator::translate_kill() {
    Operand tested = instruction_->destination;
    tested.components = identity_swizzle;
    const uint32_t mask = context_.is_in(profiles::model_1) ? xyz : mask_;
    const ValueId value =
        context_.is_in(profiles::ps_1) ? context_.floats(coordinates_of(stage(), mask)) : read(tested, mask);
    ValueId is_negative = builder_.compare(Op::flt, value, math_.number_like(value, 0));
    if (instruction_->is_predicated)
        is_negative = builder_.binary(Op::logical_and, is_negative, read_condition(instruction_->predicate, mask));
    ValueId kills = builder_.extract(is_negative, 0);
    for (uint32_t i = 1; i < builder_.type_of(value).count(); ++i)
        kills = builder_.binary(Op::logical_or, kills, builder_.extract(is_negative, i));
    builder_.emit_guarded(kills, Op::discard, no_type, {});
}

/// Returns the texture stage of a ps_1_x instruction, which is its destination's number. The stage selects the texture,
/// its state and, before ps_1_4, the coordinates.
uint32_t Translator::stage() const {
    const Operand& destination = instruction_->destination;
    if (destination.type != (context_.is_in(profiles::ps_1) ? RegisterType::texture : RegisterType::temp) ||
        destination.number >= info(RegisterType::texture).count)
        malformed("{} is not the register of a texture stage", destination.name());
    return destination.number;
}

Components Translator::coordinates_of(uint32_t stage_index, uint32_t mask) {
    return inputs_.fetch({RegisterType::texture, identity_swizzle, static_cast<uint16_t>(stage_index)}, mask);
}

/// Returns the divisor of the stage's coordinates, or ValueId::none if the stage is known not to be projected.
ValueId Translator::projection_divisor() {
    const ValueId is_projected = context_.parameters.has_bit(D3DSPV_PARAMETER_PROJECTED_SAMPLERS, stage());
    if (!math_.known(is_projected).value_or(true))
        return ValueId::none;
    const ValueId w = context_.floats(coordinates_of(stage(), 0b1000));
    return math_.select(is_projected, w, math_.number(1));
}

/// Adds the stage's bump matrix times the first two components of `offset` to two coordinates.
ValueId Translator::bumped(ValueId coordinates, const Operand& offset) {
    const ValueId matrix = context_.parameters.vector(D3DSPV_PARAMETER_BUMP_MATRIX_0 + stage());
    for (uint32_t i = 0; i < 2; ++i) {
        const ValueId row = builder_.subvector(matrix, 2 * i, 2);
        coordinates = math_.multiply_add(row, builder_.splat(read(offset, 1U << i), 2), coordinates);
    }
    return coordinates;
}

/// Translates texbem and texbeml. The coordinates are projected before the bump offset is added.
Components Translator::sample_bumped() {
    ValueId coordinates = context_.floats(coordinates_of(stage(), xyz));
    if (const ValueId divisor = projection_divisor(); divisor != ValueId::none)
        coordinates = builder_.binary(Op::fdiv, coordinates, builder_.splat(divisor, 3));
    Components moved = builder_.components_of(bumped(builder_.subvector(coordinates, 0, 2), source(0)));
    moved.add({coordinates, 2});
    const Components texel = samplers_.sample({stage(), moved});
    if (instruction_->opcode == Opcode::texbem)
        return texel;

    const std::array terms = {read(source(0), 0b0100),
                              context_.parameters.real(D3DSPV_PARAMETER_BUMP_LUMINANCE_SCALE_0 + stage()),
                              context_.parameters.real(D3DSPV_PARAMETER_BUMP_LUMINANCE_OFFSET_0 + stage())};
    const ValueId luminance = builder_.splat(math_.multiply_add(terms[0], terms[1], terms[2]), 4);
    return builder_.components_of(math_.product(context_.floats(texel), luminance));
}

/// Multiplies the source by one row of a matrix. The row is the stage's texture coordinates.
void Translator::translate_matrix_row() {
    if (matrix_rows_.count == 3)
        malformed("a matrix has no more than three rows");
    const ValueId row = context_.floats(coordinates_of(stage(), xyz));
    matrix_rows_.add({math_.dot(row, read(source(0), xyz)), 0});
}

/// Multiplies by the last row of a matrix, and returns the whole product, padded with zeros to three components.
Components Translator::matrix_product(uint32_t rows) {
    if (matrix_rows_.count != rows - 1 || stage() < rows - 1)
        malformed("the instruction must follow {} pad instructions on earlier stages", rows - 1);
    translate_matrix_row();
    return {std::exchange(matrix_rows_, {}).items, 3};
}

/// Reflects the eye ray about a normal. The ray is a source for texm3x3spec, and otherwise the w of each row of the
/// matrix.
Components Translator::reflected(const Components& normal) {
    const ValueId eye = instruction_->opcode == Opcode::texm3x3spec
                            ? read(source(1), xyz)
                            : context_.floats(for_mask(xyz, [&](uint32_t row) {
                                  return coordinates_of(stage() - 2 + row, 0b1000).items[0];
                              }));
    const ValueId direction = context_.floats(normal);
    const ValueId along = math_.dot(direction, eye);
    const ValueId ratio = builder_.binary(Op::fdiv, along, math_.dot(direction, direction));
    const ValueId scale = builder_.splat(builder_.binary(Op::fadd, ratio, ratio), 3);
    return builder_.components_of(math_.multiply_add(direction, scale, math_.negated(eye)));
}

void Translator::translate_depth() {
    const Components terms = instruction_->opcode == Opcode::texm3x2depth
                                 ? matrix_product(2)
                                 : fetch({RegisterType::temp, identity_swizzle, static_cast<uint16_t>(stage())}, 0b11);
    const ValueId z = context_.floats(terms.items[0]);
    const ValueId depth = math_.quotient_or_one(z, context_.floats(terms.items[1]));
    note_output(RegisterType::depth, 0, 1);
    context_.registers[*slots::of(RegisterType::depth, 0, context_.profile)] = {depth, 0};
}

/// Returns the four components of the result of a ps_1_x texture instruction.
Components Translator::compute_stage() {
    const auto sample = [&](const Components& coordinates, d3dspv_sampler_dimension usual = D3DSPV_SAMPLER_2D) {
        return samplers_.sample({stage(), coordinates, usual});
    };
    const auto two_components = [&](uint32_t first, uint32_t second) {
        const Components color = fetch(source(0), all_components);
        return Components{{color.items[first], color.items[second], Component{}}, 3};
    };
    const auto with_one = [&](Components components) {
        components.add({math_.number(1), 0});
        return components;
    };
    switch (instruction_->opcode) {
    case Opcode::texcoord:
        return with_one(builder_.components_of(builder_.saturate(context_.floats(coordinates_of(stage(), xyz)))));
    case Opcode::tex:
        return samplers_.sample({stage(), coordinates_of(stage(), xyz), D3DSPV_SAMPLER_2D, projection_divisor()});
    case Opcode::texld_1_4:
    case Opcode::texreg2rgb: return sample(fetch(source(0), xyz));
    case Opcode::texreg2gb: return sample(two_components(1, 2));
    case Opcode::texreg2ar: return sample(two_components(3, 0));
    case Opcode::texbem:
    case Opcode::texbeml: return sample_bumped();
    case Opcode::texdp3: {
        const Component product = matrix_product(1).items[0];
        return {{product, product, product, product}, 4};
    }
    case Opcode::texdp3tex: return sample(matrix_product(1));
    case Opcode::texm3x2tex: return sample(matrix_product(2));
    case Opcode::texm3x3: return with_one(matrix_product(3));
    case Opcode::texm3x3tex: return sample(matrix_product(3), D3DSPV_SAMPLER_CUBE);
    case Opcode::texm3x3spec:
    case Opcode::texm3x3vspec: return sample(reflected(matrix_product(3)), D3DSPV_SAMPLER_CUBE);
    default: fail(Fault::internal, "the instruction has no translation");
    }
}

} // namespace d3dspv::d3dbc
