// The VSIR operations that are one SPIR-V instruction with the same operands.
#pragma once

#include "spirv/enumerants.h"
#include "vsir/opcodes.h"

namespace d3dspv::spirv {

struct DirectInstruction {
    /// This is OpNop if the operation has no direct instruction.
    spv::Op op = spv::Op::OpNop;
    GLSLstd450 extended = GLSLstd450Bad;
};

constexpr DirectInstruction direct_instruction_of(vsir::Op op) {
    using spv::Op;
    switch (op) {
    case vsir::Op::construct: return {Op::OpCompositeConstruct};
    case vsir::Op::select: return {Op::OpSelect};
    case vsir::Op::bitcast: return {Op::OpBitcast};
    case vsir::Op::copy: return {Op::OpCopyObject};
    case vsir::Op::logical_and: return {Op::OpLogicalAnd};
    case vsir::Op::logical_or: return {Op::OpLogicalOr};
    case vsir::Op::logical_xor: return {Op::OpLogicalNotEqual};
    case vsir::Op::logical_not: return {Op::OpLogicalNot};
    case vsir::Op::iadd: return {Op::OpIAdd};
    case vsir::Op::isub: return {Op::OpISub};
    case vsir::Op::imul: return {Op::OpIMul};
    case vsir::Op::ineg: return {Op::OpSNegate};
    case vsir::Op::udiv: return {Op::OpUDiv};
    case vsir::Op::urem: return {Op::OpUMod};
    case vsir::Op::sdiv: return {Op::OpSDiv};
    case vsir::Op::fused_fma: return {op_fma};
    case vsir::Op::srem: return {Op::OpSRem};
    case vsir::Op::bit_and: return {Op::OpBitwiseAnd};
    case vsir::Op::bit_or: return {Op::OpBitwiseOr};
    case vsir::Op::bit_xor: return {Op::OpBitwiseXor};
    case vsir::Op::bit_not: return {Op::OpNot};
    case vsir::Op::shl: return {Op::OpShiftLeftLogical};
    case vsir::Op::ushr: return {Op::OpShiftRightLogical};
    case vsir::Op::sshr: return {Op::OpShiftRightArithmetic};
    case vsir::Op::ubfe: return {Op::OpBitFieldUExtract};
    case vsir::Op::sbfe: return {Op::OpBitFieldSExtract};
    case vsir::Op::bfi: return {Op::OpBitFieldInsert};
    case vsir::Op::bit_reverse: return {Op::OpBitReverse};
    case vsir::Op::bit_count: return {Op::OpBitCount};
    case vsir::Op::ieq: return {Op::OpIEqual};
    case vsir::Op::ine: return {Op::OpINotEqual};
    case vsir::Op::ult: return {Op::OpULessThan};
    case vsir::Op::ule: return {Op::OpULessThanEqual};
    case vsir::Op::slt: return {Op::OpSLessThan};
    case vsir::Op::sle: return {Op::OpSLessThanEqual};
    case vsir::Op::feq: return {Op::OpFOrdEqual};
    case vsir::Op::fne: return {Op::OpFOrdNotEqual};
    case vsir::Op::flt: return {Op::OpFOrdLessThan};
    case vsir::Op::fle: return {Op::OpFOrdLessThanEqual};
    case vsir::Op::feq_unordered: return {Op::OpFUnordEqual};
    case vsir::Op::fne_unordered: return {Op::OpFUnordNotEqual};
    case vsir::Op::flt_unordered: return {Op::OpFUnordLessThan};
    case vsir::Op::fle_unordered: return {Op::OpFUnordLessThanEqual};
    case vsir::Op::is_nan: return {Op::OpIsNan};
    case vsir::Op::is_inf: return {Op::OpIsInf};
    case vsir::Op::fadd: return {Op::OpFAdd};
    case vsir::Op::fsub: return {Op::OpFSub};
    case vsir::Op::fmul: return {Op::OpFMul};
    case vsir::Op::fdiv: return {Op::OpFDiv};
    case vsir::Op::frem: return {Op::OpFRem};
    case vsir::Op::fscale: return {Op::OpVectorTimesScalar};
    case vsir::Op::dot: return {Op::OpDot};
    case vsir::Op::fneg: return {Op::OpFNegate};
    case vsir::Op::uresize: return {Op::OpUConvert};
    case vsir::Op::sresize: return {Op::OpSConvert};
    case vsir::Op::fresize: return {Op::OpFConvert};
    case vsir::Op::utof: return {Op::OpConvertUToF};
    case vsir::Op::stof: return {Op::OpConvertSToF};
    case vsir::Op::ftou: return {Op::OpConvertFToU};
    case vsir::Op::ftos: return {Op::OpConvertFToS};
    case vsir::Op::umin: return {Op::OpExtInst, GLSLstd450UMin};
    case vsir::Op::umax: return {Op::OpExtInst, GLSLstd450UMax};
    case vsir::Op::smin: return {Op::OpExtInst, GLSLstd450SMin};
    case vsir::Op::smax: return {Op::OpExtInst, GLSLstd450SMax};
    case vsir::Op::find_low_bit: return {Op::OpExtInst, GLSLstd450FindILsb};
    case vsir::Op::find_umsb: return {Op::OpExtInst, GLSLstd450FindUMsb};
    case vsir::Op::find_smsb: return {Op::OpExtInst, GLSLstd450FindSMsb};
    case vsir::Op::fma: return {Op::OpExtInst, GLSLstd450Fma};
    case vsir::Op::fabs: return {Op::OpExtInst, GLSLstd450FAbs};
    case vsir::Op::fmin: return {Op::OpExtInst, GLSLstd450NMin};
    case vsir::Op::fmax: return {Op::OpExtInst, GLSLstd450NMax};
    case vsir::Op::fclamp: return {Op::OpExtInst, GLSLstd450NClamp};
    case vsir::Op::sqrt: return {Op::OpExtInst, GLSLstd450Sqrt};
    case vsir::Op::rsqrt: return {Op::OpExtInst, GLSLstd450InverseSqrt};
    case vsir::Op::exp2: return {Op::OpExtInst, GLSLstd450Exp2};
    case vsir::Op::log2: return {Op::OpExtInst, GLSLstd450Log2};
    case vsir::Op::sin: return {Op::OpExtInst, GLSLstd450Sin};
    case vsir::Op::cos: return {Op::OpExtInst, GLSLstd450Cos};
    case vsir::Op::tan: return {Op::OpExtInst, GLSLstd450Tan};
    case vsir::Op::asin: return {Op::OpExtInst, GLSLstd450Asin};
    case vsir::Op::acos: return {Op::OpExtInst, GLSLstd450Acos};
    case vsir::Op::atan: return {Op::OpExtInst, GLSLstd450Atan};
    case vsir::Op::sinh: return {Op::OpExtInst, GLSLstd450Sinh};
    case vsir::Op::cosh: return {Op::OpExtInst, GLSLstd450Cosh};
    case vsir::Op::tanh: return {Op::OpExtInst, GLSLstd450Tanh};
    case vsir::Op::round_even: return {Op::OpExtInst, GLSLstd450RoundEven};
    case vsir::Op::floor: return {Op::OpExtInst, GLSLstd450Floor};
    case vsir::Op::ceil: return {Op::OpExtInst, GLSLstd450Ceil};
    case vsir::Op::trunc: return {Op::OpExtInst, GLSLstd450Trunc};
    case vsir::Op::minus_floor: return {Op::OpExtInst, GLSLstd450Fract};
    case vsir::Op::pack_halves: return {Op::OpExtInst, GLSLstd450PackHalf2x16};
    case vsir::Op::unpack_halves: return {Op::OpExtInst, GLSLstd450UnpackHalf2x16};
    default: return {};
    }
}

inline constexpr std::array<DirectInstruction, vsir::op_count> direct_instructions = [] {
    std::array<DirectInstruction, vsir::op_count> table;
    for (uint32_t i = 0; i < table.size(); ++i)
        table[i] = direct_instruction_of(static_cast<vsir::Op>(i));
    return table;
}();

} // namespace d3dspv::spirv
