#include "vsir/sampler_feedback.h"

namespace d3dspv::vsir {
namespace {

/// Samplers keep 8 bits of a fraction, so a level or a texel with less weight than this is not read.
constexpr double filter_precision = 1.0 / 256;

class FeedbackWriter {
public:
    FeedbackWriter(Builder& builder, const FeedbackSample& sample)
        : builder_(builder), sample_(sample), map_(builder.module().resources[sample.map.resource]),
          texture_(builder.module().resources[sample.texture.resource]) {}

    void run() {
        // The top four bits of a texel belong to the caller, and no Direct3D texture has a level 15.
        constexpr uint32_t highest_level = 14;
        const ValueId level_count = builder_.emit(Op::level_count, u32, {sample_.texture.index},
                                                  number(sample_.texture.resource), sample_.texture.flags());
        const ValueId last_level =
            with(Op::umin, builder_.binary(Op::isub, level_count, builder_.uint(1)), highest_level);
        const ValueId lod = builder_.emit(
            Op::fclamp, f32, {find_lod_and_reach(), builder_.real(f32, 0), builder_.emit(Op::utof, f32, {last_level})});
        const ValueId map_size =
            builder_.emit(Op::image_size, u32.with_count(map_.size_count()), {sample_.map.index, ValueId::none},
                          number(sample_.map.resource), sample_.map.flags());
        region_shifts_ = with(Op::bit_and, builder_.subvector(map_size, 0, 2), 15);
        if (map_.has_layers())
            layer_ = nearest_layer(builder_.extract(map_size, 2));

        const ValueId finer = to_integer(with_real(Op::fadd, lod, filter_precision));
        const ValueId coarser = to_integer(with_real(Op::fadd, lod, 1 - filter_precision));
        // An unbound texture has no levels, and no size to ask for.
        const ValueId is_bound = builder_.compare(Op::ine, level_count, builder_.uint(0));
        mark_level(builder_.select(is_bound, finer, builder_.uint(0)), is_bound);
        mark_level(builder_.select(is_bound, coarser, builder_.uint(0)),
                   builder_.binary(Op::logical_and, is_bound, builder_.compare(Op::ine, coarser, finer)));
    }

private:
    ValueId with(Op op, ValueId value, uint32_t constant) {
        return builder_.binary(op, value, builder_.constant(builder_.type_of(value), constant));
    }

    ValueId with_real(Op op, ValueId value, double constant) {
        return builder_.binary(op, value, builder_.real(builder_.type_of(value), constant));
    }

    /// The value must already be within the range of a u32.
    ValueId to_integer(ValueId value) {
        return builder_.emit(Op::ftou, builder_.type_of(value).with_scalar(Scalar::u32), {value}, 0, Flags::in_range);
    }

    ValueId nearest_layer(ValueId layer_count) {
        const ValueId layer = builder_.emit(Op::ftou, u32, {builder_.unary(Op::round_even, sample_.layer)});
        return builder_.binary(Op::umin, layer, with(Op::isub, layer_count, 1));
    }

    ValueId size_of_level(ValueId level) {
        const ValueId size =
            builder_.emit(Op::image_size, u32.with_count(texture_.size_count()), {sample_.texture.index, level},
                          number(sample_.texture.resource), sample_.texture.flags());
        return builder_.emit(Op::utof, f32x2, {builder_.subvector(size, 0, 2)});
    }

    void set_reach(ValueId ddx, ValueId ddy) {
        reach_ = builder_.binary(Op::fmax, builder_.unary(Op::fabs, ddx), builder_.unary(Op::fabs, ddy));
    }

    ValueId lod_of_gradients() {
        const ValueId size = size_of_level(builder_.uint(0));
        const auto squared_length = [&](ValueId gradient) {
            const ValueId in_texels = builder_.binary(Op::fmul, gradient, size);
            return builder_.emit(Op::dot, f32, {in_texels, in_texels});
        };
        const ValueId longest = builder_.binary(Op::fmax, squared_length(sample_.ddx), squared_length(sample_.ddy));
        set_reach(sample_.ddx, sample_.ddy);
        return with_real(Op::fmul, builder_.unary(Op::log2, longest), 0.5);
    }

    /// Scaling the coordinates applies the bias before the sampler clamps and rounds the level of detail.
    ValueId lod_of_derivatives() {
        ValueId coordinates = sample_.coordinates;
        if (sample_.bias != ValueId::none)
            coordinates =
                builder_.binary(Op::fmul, coordinates, builder_.splat(builder_.unary(Op::exp2, sample_.bias), 2));
        set_reach(builder_.unary(Op::ddx_coarse, coordinates), builder_.unary(Op::ddy_coarse, coordinates));
        const ValueId lods =
            builder_.emit(Op::query_lod, f32x2, {sample_.texture.index, sample_.sampler.index, coordinates},
                          pack_immediate(sample_.texture.resource, sample_.sampler.resource),
                          sample_.texture.flags_with(sample_.sampler));
        return builder_.extract(lods, 0);
    }

    ValueId find_lod_and_reach() {
        const ValueId lod = sample_.lod != ValueId::none   ? sample_.lod
                            : sample_.ddx != ValueId::none ? lod_of_gradients()
                                                           : lod_of_derivatives();
        return sample_.min_lod == ValueId::none ? lod : builder_.binary(Op::fmax, lod, sample_.min_lod);
    }

    /// Returns how many texels the filter reaches to each side: half a texel if it is bilinear, and 8 at the highest
    /// anisotropy. Hardware rounds the anisotropy up to a power of two.
    ValueId radius_in_texels(ValueId size) {
        constexpr uint32_t mantissa = 0x7fffff;
        const ValueId bilinear = builder_.real(f32x2, 0.5);
        if (reach_ == ValueId::none)
            return bilinear;
        const ValueId exact =
            with_real(Op::fmul, builder_.binary(Op::fmul, reach_, size), 0.5 * (1 - filter_precision));
        const ValueId bits =
            builder_.bitcast(u32x2, builder_.emit(Op::fclamp, f32x2, {exact, bilinear, builder_.real(f32x2, 8)}));
        return builder_.bitcast(f32x2, with(Op::bit_and, with(Op::iadd, bits, mantissa), ~mantissa));
    }

    void mark_level(ValueId level, ValueId condition) {
        const ValueId size = size_of_level(level);
        const ValueId centre = builder_.binary(Op::fmul, builder_.unary(Op::fract, sample_.coordinates), size);
        const ValueId radius = radius_in_texels(size);
        const ValueId last_texel = with_real(Op::fmax, with_real(Op::fsub, size, 1), 0);
        const auto region_at = [&](Op side) {
            const ValueId texel = builder_.emit(
                Op::fclamp, f32x2, {builder_.binary(side, centre, radius), builder_.real(f32x2, 0), last_texel});
            return builder_.binary(Op::ushr, to_integer(texel), region_shifts_, Flags::in_range);
        };
        const ValueId first = region_at(Op::fsub);
        const ValueId spills = builder_.compare(Op::ine, first, region_at(Op::fadd));
        // The product of these two has the bit for the diagonal region if both neighbours are reached.
        const ValueId in_row = builder_.select(builder_.extract(spills, 0), builder_.uint(0b11), builder_.uint(1));
        const ValueId in_column = builder_.select(builder_.extract(spills, 1), builder_.uint(0b101), builder_.uint(1));
        const ValueId bits = builder_.binary(
            Op::shl, builder_.resize(Op::uresize, Scalar::u64, builder_.binary(Op::imul, in_row, in_column)),
            builder_.resize(Op::uresize, Scalar::u64, builder_.multiply(level, 4)), Flags::in_range);
        const ValueId texel = map_.has_layers()
                                  ? builder_.construct({builder_.extract(first, 0), builder_.extract(first, 1), layer_})
                                  : first;
        builder_.emit_guarded(condition, Op::atomic_texel, u64, {sample_.map.index, texel, bits, ValueId::none},
                              pack_immediate(sample_.map.resource, Atomic::bit_or), sample_.map.flags());
    }

    Builder& builder_;
    const FeedbackSample& sample_;
    const Resource map_;
    const Resource texture_;
    /// The longer gradient along each axis, in normalised coordinates. An explicit level of detail has none.
    ValueId reach_ = ValueId::none;
    ValueId region_shifts_ = ValueId::none;
    ValueId layer_ = ValueId::none;
};

} // namespace

void write_sampler_feedback(Builder& builder, const FeedbackSample& sample) {
    FeedbackWriter(builder, sample).run();
}

} // namespace d3dspv::vsir
