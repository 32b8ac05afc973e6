// Vulkan sets float controls for each width of float, and each control needs a feature.
#include "passes/finalising.h"
#include "vsir/matrices.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

class FloatFinaliser {
public:
    FloatFinaliser(Module& module, const Target& target)
        : module_(module), properties_(module.properties), target_(target) {}

    void run() {
        visit_code();
        properties_.has_fast_math_modes = can_use_fast_math_modes();
        for (const Type type : {f16, f32, f64}) {
            properties_.float_mode(type.bits()) = {.preserves_specials = target_.preserves_specials(type.bits())};
            if (uses(type) && !target_.preserves_specials(type.bits()))
                module_.unkept_rules.set(D3DSPV_RULE_SPECIAL_FLOATS);
        }
        choose_denormal_modes();
    }

private:
    static uint32_t bit_of(Type type) { return 1U << number(type.scalar()); }
    /// Returns the bits of a float type and of the matrices that hold it.
    static uint32_t bits_of(Type type) {
        if (type == f64)
            return bit_of(type);
        const MatrixComponent component = type == f16 ? MatrixComponent::f16 : MatrixComponent::f32;
        return bit_of(type) | bit_of(MatrixType{component, MatrixUse::a}.type()) |
               bit_of(MatrixType{component, MatrixUse::b}.type()) |
               bit_of(MatrixType{component, MatrixUse::accumulator}.type());
    }
    bool uses(Type type) const { return used_scalars_ & bits_of(type); }

    /// Shader models 1 to 3 have only 32-bit floats. VSIR text may give no model.
    bool may_have_other_widths() const {
        if (properties_.model_major != 0 && properties_.model_major < 4)
            return false;
        uint32_t made_scalars = 0;
        for (const Instruction& instruction : module_.values)
            made_scalars |= bit_of(instruction.type);
        return made_scalars & (bits_of(f16) | bits_of(f64));
    }

    /// Finds the float types in use. Most shaders have no halves or doubles, so the search ends at their first float.
    void visit_code() {
        const bool has_other_widths = may_have_other_widths();
        for (const Varying& varying : module_.varyings) {
            if (varying.direction == Direction::output && !varying.is_dropped)
                used_scalars_ |= bit_of(varying.type);
        }
        for (const BlockId block : module_.layout) {
            for (const ValueId phi : module_.list(module_.blocks[block].phis))
                used_scalars_ |= bit_of(module_.type_of(phi));
            for (const ValueId value : module_.instructions(block)) {
                if (uses(f32) && !has_other_widths)
                    return;
                visit(value);
            }
        }
    }

    void visit(ValueId value) {
        Instruction& instruction = module_.values[value];
        used_scalars_ |= bit_of(instruction.type);
        for (const ValueId operand : module_.operands(value))
            used_scalars_ |= bit_of(module_.type_of(operand));
        if (family_of(instruction.op) == Family::image && accesses_resource(instruction.op))
            used_scalars_ |= bit_of(Type(module_.resources[module_.binding_of(instruction).resource].texel));
        // Drivers otherwise fold a conversion to a narrower float and back into a copy, which loses the rounding.
        if (instruction.op == Op::fresize && !(instruction.flags & Flags::relaxed) &&
            instruction.type.bits() < module_.type_of(module_.operand(value, 0)).bits())
            instruction.flags |= Flags::precise;
        if ((instruction.op != Op::fma && instruction.op != Op::fused_fma) || instruction.type.bits() != 64)
            return;
        // Direct3D promises that a multiply-add of doubles is fused.
        const bool can_fuse = target_.lists(D3DSPV_FEATURE_FMA_FLOAT64);
        instruction.op = can_fuse ? Op::fused_fma : Op::fma;
        instruction.flags |= Flags::precise;
        if (!can_fuse)
            module_.unkept_rules.set(D3DSPV_RULE_FUSED_DOUBLES);
    }

    bool can_use_fast_math_modes() const {
        // The mode takes ids as operands, which SPIR-V 1.0 cannot give it.
        if (!target_.lists(D3DSPV_FEATURE_FLOAT_CONTROLS_2) || target_.version < Vulkan::v1_1 ||
            !target_.lists(D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT32))
            return false;
        // NVIDIA's driver 580 fuses and reorders precise arithmetic under these modes, which exclude NoContraction.
        const auto is_precise = [](const Instruction& each) {
            return (each.flags & Flags::precise) && each.type.is_float() && each.op != Op::none;
        };
        return target_.driver.obeys_fast_math_decorations || std::ranges::none_of(module_.values, is_precise);
    }

    /// Asks for denormals of this width to be preserved, and returns whether the target can do that.
    bool preserve_denormals(uint32_t bits, Feature feature) {
        if (target_.lists(feature))
            properties_.float_mode(bits).denormals = Denormals::preserved;
        else
            module_.unkept_rules.set(D3DSPV_RULE_PRESERVED_DENORMALS);
        return target_.lists(feature);
    }

    void choose_denormal_modes() {
        // On NVIDIA's driver, a mode for halves would also stop the flushing of 32-bit floats.
        const bool needs_modes = !target_.driver.keeps_denormals_unasked;
        const bool keeps_halves = needs_modes && (uses(f16) || properties_.unpacks_denormal_halves) &&
                                  preserve_denormals(16, D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT16);
        const bool keeps_doubles =
            needs_modes && uses(f64) && preserve_denormals(64, D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT64);
        if (!uses(f32) || properties_.denormals == Denormals::any)
            return;
        // If all widths must share one mode, preserving wins.
        const bool may_differ =
            !(keeps_halves || keeps_doubles) || target_.lists(D3DSPV_FEATURE_DENORM_BEHAVIOR_INDEPENDENCE);
        if (properties_.denormals == Denormals::preserved)
            preserve_denormals(32, D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT32);
        else if (may_differ && can_flush_denormals(properties_, target_))
            properties_.float_mode(32).denormals = Denormals::flushed;
        else
            module_.unkept_rules.set(D3DSPV_RULE_FLUSHED_DENORMALS);
    }

    Module& module_;
    Properties& properties_;
    const Target& target_;
    /// Bit n stands for the Scalar whose value is n.
    uint32_t used_scalars_ = 0;
};

} // namespace

void finalise_floats(Module& module, const Target& target) {
    FloatFinaliser(module, target).run();
}

} // namespace d3dspv::passes
