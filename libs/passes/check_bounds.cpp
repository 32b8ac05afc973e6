// In Direct3D, a read outside a buffer or texture gives zero, and a write there is dropped. Vulkan promises that only
// with robustness2, so for a device without it the module compares each access with the size of its descriptor.
#include "passes/passes.h"
#include "passes/value_range.h"
#include "vsir/rewrite.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

class BoundsChecker {
public:
    BoundsChecker(Module& module, const Target& target)
        : module_(module), builder_(module), checks_buffers_(!target.allows(D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2)),
          checks_images_(!target.allows(D3DSPV_FEATURE_ROBUST_IMAGE_ACCESS_2)) {}

    void run() {
        rewrite(builder_, [&](ValueId value) { return check(value); });
    }

private:
    /// The operands of an access. Where `is_inside` is false, they are replaced by a location that is in bounds.
    struct Checked {
        std::array<ValueId, 4> operands{};
        ValueId is_inside = ValueId::none;
    };

    ValueId check(ValueId value) {
        access_ = module_.values[value];
        if (access_.op == Op::is_mapped)
            ask_checked_load(value);
        if (!accesses_resource(access_.op))
            return value;
        const Binding& binding = module_.binding_of(access_);
        resource_ = module_.view_of(binding);
        // An address has no size, and the caller promises that its own tables and counters are large enough.
        if (binding.is_address() || binding.role != Role::view ||
            !(resource_.is_texture() ? checks_images_ : checks_buffers_))
            return value;

        Checked checked;
        const uint32_t count = access_.operand_count - ((access_.flags & Flags::guarded) ? 1U : 0U);
        std::copy_n(module_.operands(value).begin(), std::min(count, size32(checked.operands)),
                    checked.operands.begin());
        switch (access_.op) {
        case Op::load_constant:
            if (binding.kind == BindingKind::storage_buffer)
                check_element(checked, access_.type);
            else if (upper_bound(module_, checked.operands[1]) >= Resource::max_constant_rows)
                // Vulkan cannot query a uniform buffer's size, so this only rejects rows past the largest possible one.
                require_below(checked, 1, builder_.uint(Resource::max_constant_rows));
            break;
        case Op::load_element: check_element(checked, access_.type); break;
        case Op::store_element:
        case Op::atomic_element: check_element(checked, module_.type_of(checked.operands[2])); break;
        case Op::load_texel:
        case Op::store_texel:
        case Op::atomic_texel: check_texel(checked); break;
        default: break;
        }
        if (checked.is_inside == ValueId::none)
            return value;
        if (writes_memory(access_.op) || (access_.flags & Flags::guarded)) {
            add_guard(builder_, value, checked.is_inside);
            return value;
        }
        const ValueId loaded = builder_.emit(access_.op, access_.type, std::span(checked.operands).first(count),
                                             access_.immediate, access_.flags);
        const ValueId is_inside = builder_.splat(checked.is_inside, access_.type.count());
        return builder_.select(is_inside, loaded, builder_.constant(access_.type, 0));
    }

    /// Points an is_mapped at the load itself, instead of at the select that has replaced the load.
    void ask_checked_load(ValueId status) {
        const ValueId asked = module_.resolve(module_.operand(status, 0));
        if (module_.values[asked].op == Op::select)
            module_.operands(status)[0] = module_.operand(asked, 1);
    }

    ValueId query(Op op, Type type, Operands operands) {
        return builder_.reuse_or_emit(op, type, operands, access_.subject(), access_.flags & Flags::non_uniform);
    }

    /// Requires each component of an operand to be less than that of `end`.
    void require_below(Checked& checked, uint32_t index, ValueId end) {
        ValueId& operand = checked.operands[index];
        const ValueId are_below = builder_.compare(Op::ult, operand, end);
        for (uint32_t i = 0; i < builder_.type_of(end).count(); ++i) {
            const ValueId is_below = builder_.extract(are_below, i);
            checked.is_inside = checked.is_inside == ValueId::none
                                    ? is_below
                                    : builder_.binary(Op::logical_and, checked.is_inside, is_below);
        }
        operand = builder_.select(are_below, operand, builder_.constant(builder_.type_of(end), 0));
    }

    void check_element(Checked& checked, Type element) {
        const uint32_t size = element.bytes() * element.count();
        const bool is_halves = element.bits() == 16;
        const ValueId count = query(is_halves ? Op::half_count : Op::word_count, u32, {checked.operands[0]});
        require_below(checked, 1, builder_.divide(count, size / (is_halves ? 2 : 4)));
    }

    void check_texel(Checked& checked) {
        const ValueId descriptor = checked.operands[0];
        const bool has_level_or_sample = access_.op != Op::atomic_texel && checked.operands[2] != ValueId::none;
        if (has_level_or_sample && !is_all(module_, checked.operands[2], 0))
            require_below(checked, 2,
                          query(resource_.has_levels() ? Op::level_count : Op::sample_count, u32, {descriptor}));
        const ValueId level = resource_.has_levels() ? checked.operands[2] : ValueId::none;
        require_below(checked, 1, query(Op::image_size, u32.with_count(resource_.size_count()), {descriptor, level}));
    }

    Module& module_;
    Builder builder_;
    bool checks_buffers_;
    bool checks_images_;
    /// The instruction that is being checked, and its resource.
    Instruction access_;
    Resource resource_;
};

} // namespace

void check_bounds(Module& module, const Target& target) {
    if (!target.allows(D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2) || !target.allows(D3DSPV_FEATURE_ROBUST_IMAGE_ACCESS_2))
        BoundsChecker(module, target).run();
}

} // namespace d3dspv::passes
