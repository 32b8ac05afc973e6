// Every VSIR operation: VSIR_OP(name, signature, traits, subject, detail).
//
// A signature is the result's kind, a colon, and the operands' kinds:
//   f i b  float, integer or bool, with any number of components     F I B  likewise, as many as the result has
//   s u c  one f32, one u32, one bool                                *      any type
//   p      three f32: a position or a direction
//   =      the result's type      ~  the type of the operand before  -      no result
//   ?      the next operand may be absent                            +      any number more of the last kind
// The subject and the detail say what the instruction's immediate holds; see Immediate.
//
// An operation means what Direct3D means by it. Where SPIR-V differs it has the trait `lowered`, and the pass
// "lower" replaces it, or marks it Flags::in_range when the two agree for its operands.
// clang-format off

// Values that no block lists.
VSIR_OP(none,              "-:",      unlisted, none, none)
VSIR_OP(constant,          "*:",      unlisted, none, none)
VSIR_OP(constant_vector,   "*:*+",    unlisted, none, none)
VSIR_OP(undefined,         "*:",      unlisted, none, none)
VSIR_OP(phi,               "*:",      unlisted, none, none)

VSIR_OP(copy,              "*:=",     pure, none, none)
VSIR_OP(extract,           "*:*",     pure, number, none)
VSIR_OP(shuffle,           "*:**",    pure, lanes, none)
VSIR_OP(construct,         "*:*+",    pure, none, none)
VSIR_OP(select,            "*:B==",   pure, none, none)
VSIR_OP(bitcast,           "*:*",     pure, none, none)

VSIR_OP(logical_and,       "b:==",    pure, none, none)
VSIR_OP(logical_or,        "b:==",    pure, none, none)
VSIR_OP(logical_xor,       "b:==",    pure, none, none)
VSIR_OP(logical_not,       "b:=",     pure, none, none)

VSIR_OP(iadd,              "i:==",    pure, none, none)
VSIR_OP(isub,              "i:==",    pure, none, none)
VSIR_OP(imul,              "i:==",    pure, none, none)
VSIR_OP(umul_high,         "i:==",    pure, none, none)
VSIR_OP(smul_high,         "i:==",    pure, none, none)
VSIR_OP(ineg,              "i:=",     pure, none, none)
VSIR_OP(udiv,              "i:==",    lowered, none, none)
VSIR_OP(urem,              "i:==",    lowered, none, none)
VSIR_OP(sdiv,              "i:==",    lowered, none, none)
VSIR_OP(srem,              "i:==",    lowered, none, none)
VSIR_OP(umin,              "i:==",    pure, none, none)
VSIR_OP(umax,              "i:==",    pure, none, none)
VSIR_OP(smin,              "i:==",    pure, none, none)
VSIR_OP(smax,              "i:==",    pure, none, none)
VSIR_OP(bit_and,           "i:==",    pure, none, none)
VSIR_OP(bit_or,            "i:==",    pure, none, none)
VSIR_OP(bit_xor,           "i:==",    pure, none, none)
VSIR_OP(bit_not,           "i:=",     pure, none, none)
VSIR_OP(shl,               "i:==",    lowered, none, none)
VSIR_OP(ushr,              "i:==",    lowered, none, none)
VSIR_OP(sshr,              "i:==",    lowered, none, none)
// value, offset, width; and base, inserted value, offset, width.
VSIR_OP(ubfe,              "u:uuu",   lowered, none, none)
VSIR_OP(sbfe,              "u:uuu",   lowered, none, none)
VSIR_OP(bfi,               "u:uuuu",  lowered, none, none)
// reference, source, sum: adds the distances between their bytes, except where the reference is zero.
VSIR_OP(masked_distance,   "i:===",   lowered, none, none)
VSIR_OP(bit_reverse,       "i:=",     lowered, none, none)
// These four give 32 bits, whatever they are given.
VSIR_OP(bit_count,         "i:I",     lowered, none, none)
VSIR_OP(find_low_bit,      "i:I",     lowered, none, none)
// These two count from the top. In range, they count from the bottom as SPIR-V does.
VSIR_OP(find_high_bit,     "i:I",     lowered, none, none)
VSIR_OP(find_high_signed,  "i:I",     lowered, none, none)

VSIR_OP(ieq,               "b:I~",    pure, none, none)
VSIR_OP(ine,               "b:I~",    pure, none, none)
VSIR_OP(ult,               "b:I~",    pure, none, none)
VSIR_OP(ule,               "b:I~",    pure, none, none)
VSIR_OP(slt,               "b:I~",    pure, none, none)
VSIR_OP(sle,               "b:I~",    pure, none, none)
// A NaN makes these false, and the unordered forms true.
VSIR_OP(feq,               "b:F~",    pure, none, none)
VSIR_OP(fne,               "b:F~",    pure, none, none)
VSIR_OP(flt,               "b:F~",    pure, none, none)
VSIR_OP(fle,               "b:F~",    pure, none, none)
VSIR_OP(feq_unordered,     "b:F~",    pure, none, none)
VSIR_OP(fne_unordered,     "b:F~",    pure, none, none)
VSIR_OP(flt_unordered,     "b:F~",    pure, none, none)
VSIR_OP(fle_unordered,     "b:F~",    pure, none, none)
VSIR_OP(is_nan,            "b:F",     pure, none, none)
VSIR_OP(is_inf,            "b:F",     pure, none, none)

VSIR_OP(fadd,              "f:==",    pure, none, none)
VSIR_OP(fsub,              "f:==",    pure, none, none)
VSIR_OP(fmul,              "f:==",    pure, none, none)
VSIR_OP(fdiv,              "f:==",    pure, none, none)
VSIR_OP(frem,              "f:==",    pure, none, none)
VSIR_OP(fma,               "f:===",   pure, none, none)
VSIR_OP(dot,               "f:f~",    pure, none, none)
VSIR_OP(fneg,              "f:=",     pure, none, none)
VSIR_OP(fabs,              "f:=",     pure, none, none)
// These three prefer a number to a NaN.
VSIR_OP(fmin,              "f:==",    pure, none, none)
VSIR_OP(fmax,              "f:==",    pure, none, none)
VSIR_OP(fclamp,            "f:===",   pure, none, none)
VSIR_OP(sqrt,              "f:=",     pure, none, none)
VSIR_OP(rsqrt,             "f:=",     pure, none, none)
VSIR_OP(exp2,              "f:=",     pure, none, none)
VSIR_OP(log2,              "f:=",     pure, none, none)
VSIR_OP(sin,               "f:=",     lowered, none, none)
VSIR_OP(cos,               "f:=",     lowered, none, none)
VSIR_OP(tan,               "f:=",     pure, none, none)
VSIR_OP(asin,              "f:=",     pure, none, none)
VSIR_OP(acos,              "f:=",     pure, none, none)
VSIR_OP(atan,              "f:=",     pure, none, none)
VSIR_OP(sinh,              "f:=",     pure, none, none)
VSIR_OP(cosh,              "f:=",     pure, none, none)
VSIR_OP(tanh,              "f:=",     pure, none, none)
VSIR_OP(round_even,        "f:=",     pure, none, none)
VSIR_OP(floor,             "f:=",     pure, none, none)
VSIR_OP(ceil,              "f:=",     pure, none, none)
VSIR_OP(trunc,             "f:=",     pure, none, none)
VSIR_OP(fract,             "f:=",     lowered, none, none)

VSIR_OP(uresize,           "i:I",     pure, none, none)
VSIR_OP(sresize,           "i:I",     pure, none, none)
VSIR_OP(fresize,           "f:F",     pure, none, none)
VSIR_OP(utof,              "f:I",     pure, none, none)
VSIR_OP(stof,              "f:I",     pure, none, none)
VSIR_OP(ftou,              "i:F",     lowered, none, none)
VSIR_OP(ftos,              "i:F",     lowered, none, none)
// A half in the low bits of a u32. The first rounds toward zero.
VSIR_OP(f32_to_half,       "u:s",     lowered, none, none)
VSIR_OP(half_to_f32,       "s:u",     lowered, none, none)
VSIR_OP(pack_halves,       "u:f",     pure, none, none)
VSIR_OP(unpack_halves,     "f:u",     pure, none, none)

VSIR_OP(ddx_coarse,        "f:=",     convergent, none, none)
VSIR_OP(ddy_coarse,        "f:=",     convergent, none, none)
VSIR_OP(ddx_fine,          "f:=",     convergent, none, none)
VSIR_OP(ddy_fine,          "f:=",     convergent, none, none)

VSIR_OP(load_temp,         "*:",      pure, temp, none)
VSIR_OP(store_temp,        "-:*",     effect, temp, none)
// index, value, comparand.
VSIR_OP(load_array,        "*:u",     lowered, array, none)
VSIR_OP(store_array,       "-:u*",    lowered | effect, array, none)
VSIR_OP(atomic_array,      "i:u=?=",  lowered | effect, array, atomic)

VSIR_OP(load_input,        "*:",      pure, varying, none)
VSIR_OP(load_at_centroid,  "f:",      pure, varying, none)
VSIR_OP(load_at_sample,    "f:u",     pure, varying, none)
VSIR_OP(load_at_offset,    "f:f",     pure, varying, none)
// A scalar stored to a vector goes to the component in the detail. So do clip and cull distances.
VSIR_OP(store_output,      "-:*",     effect, varying, number)
VSIR_OP(load_system,       "*:",      lowered, system_value, number)
VSIR_OP(store_system,      "-:*",     effect, system_value, number)
// Of one vertex of the patch or primitive.
VSIR_OP(load_vertex_input, "*:u",     lowered, varying, none)
VSIR_OP(load_vertex_system,"*:u",     lowered, system_value, number)
// A hull shader reads what it has written: to a control point, or to the patch. It writes only its own control point.
VSIR_OP(load_output,       "*:?u",    lowered, varying, none)
VSIR_OP(load_system_output,"*:?u",    lowered, system_value, number)
// A mesh shader's: the vertex or primitive comes first.
VSIR_OP(store_mesh_output, "-:u*",    effect, varying, number)
VSIR_OP(store_mesh_system, "-:u*",    effect, system_value, number)
// For a stream.
VSIR_OP(emit_vertex,       "-:",      effect, number, none)
VSIR_OP(end_primitive,     "-:",      effect, number, none)
// Late state by its d3dspv_parameter_name, with a constant for when it is not given.
VSIR_OP(load_parameter,    "*:=",     lowered, number, none)
// A scalar of 32 bits: its default, and its id. Both are constants.
VSIR_OP(specialised,       "*:=u",    pure, none, none)

// The first operand of each resource operation is the index within the range, absent for a single register.
// Handles are therefore no values, and no pass has to carry them. Then: the row of 16 bytes.
VSIR_OP(load_constant,     "*:?uu",   pure, resource, none)
// The word of root data whose number is the detail.
VSIR_OP(load_word,         "u:?u",    pure, resource, number)
// structure, byte offset, value, comparand. A load's detail is the mask of the components that are used.
VSIR_OP(load_buffer,       "*:?u?uu",      lowered, resource, number)
VSIR_OP(store_buffer,      "-:?u?uu*",     lowered | effect, resource, none)
VSIR_OP(atomic_buffer,     "i:?u?uu=?=",   lowered | effect, resource, atomic)
// Whether the tiles are mapped that a load with these operands and this detail reads.
VSIR_OP(buffer_is_mapped,  "c:?u?uu",      lowered, resource, number)
// In bytes or structures.
VSIR_OP(buffer_size,       "u:?u",         lowered, resource, none)
// What those become: they see the buffer as an array of the value's type. index, value, comparand.
VSIR_OP(load_element,      "i:?uu",        pure, resource, none)
VSIR_OP(store_element,     "-:?uui",       effect, resource, none)
VSIR_OP(atomic_element,    "i:?uu=?=",     effect, resource, atomic)
VSIR_OP(word_count,        "u:?u",         pure, resource, none)
// The first returns the old value, and the second the new. The pass "bind" turns them into atomics.
VSIR_OP(increment_counter, "u:?u",         effect, resource, none)
VSIR_OP(decrement_counter, "u:?u",         effect, resource, none)

// SampleOperand gives the order of these operands.
VSIR_OP(sample,            "*:?u?uf?s?i?s?s?f?f?s", lowered | convergent, resource, resource)
// Likewise up to the offset, then the channel.
VSIR_OP(gather,            "*:?u?uf?s?iu", lowered, resource, resource)
// The clamped and the unclamped level.
VSIR_OP(query_lod,         "f:?u?uf",      convergent, resource, resource)
// coordinates, level or sample, value, comparand.
VSIR_OP(load_texel,        "*:?ui?u",      pure, resource, none)
VSIR_OP(store_texel,       "-:?ui?u*",     effect, resource, none)
VSIR_OP(atomic_texel,      "i:?ui=?=",     effect, resource, atomic)
// Of the result of a sample, a gather or a load of texels in the same block: whether the tiles that it read are mapped.
VSIR_OP(is_mapped,         "c:*",          pure, none, none)
// Of a level: the sizes, zeros, and the number of levels or samples last.
VSIR_OP(dimensions,        "i:?u?u",       lowered, resource, none)
VSIR_OP(image_size,        "i:?u?u",       pure, resource, none)
VSIR_OP(level_count,       "u:?u",         pure, resource, none)
VSIR_OP(sample_count,      "u:?u",         pure, resource, none)
// sample count, sample. The standard position, from the pixel's centre.
VSIR_OP(sample_position,   "f:uu",         lowered, none, none)

VSIR_OP(barrier,           "-:",      effect | convergent, number, none)
// Between them, overlapping pixels take turns. Each runs exactly once.
VSIR_OP(begin_interlock,   "-:",      effect, none, none)
VSIR_OP(end_interlock,     "-:",      effect, none, none)
// The lane goes on as a helper.
VSIR_OP(discard,           "-:",      effect, none, none)
VSIR_OP(is_helper,         "c:",      pure, none, none)

// Helper lanes take no part in those that are `lowered`.
VSIR_OP(wave_is_first,     "c:",      lowered | convergent | wave, none, none)
VSIR_OP(wave_any,          "c:c",     lowered | convergent | wave, none, none)
VSIR_OP(wave_all,          "c:c",     lowered | convergent | wave, none, none)
VSIR_OP(wave_all_equal,    "c:*",     lowered | convergent | wave, none, none)
VSIR_OP(wave_ballot,       "i:c",     lowered | convergent | wave, none, none)
VSIR_OP(wave_read_first,   "*:=",     lowered | convergent | wave, none, none)
VSIR_OP(wave_reduce,       "*:=",     lowered | convergent | wave, reduction, none)
VSIR_OP(wave_prefix,       "*:=",     lowered | convergent | wave, reduction, none)
// The lanes that have the same bits; and a prefix among the lanes of a mask.
VSIR_OP(wave_match,        "i:*",     lowered | convergent | wave, none, none)
VSIR_OP(wave_multi_prefix, "*:=i",    lowered | convergent | wave, reduction, none)
VSIR_OP(wave_read_lane,    "*:=u",    convergent | wave, none, none)
VSIR_OP(ballot_count,      "u:i",     convergent | wave, none, none)
VSIR_OP(ballot_prefix,     "u:i",     convergent | wave, none, none)
VSIR_OP(ballot_first,      "u:i",     convergent | wave, none, none)
VSIR_OP(ballot_last,       "u:i",     convergent | wave, none, none)
VSIR_OP(quad_read_lane,    "*:=u",    lowered | convergent | wave, none, none)
// 0 across x, 1 across y, 2 diagonally.
VSIR_OP(quad_swap,         "*:=",     convergent | wave, number, none)

// The rest are for mesh shading and ray tracing; see rays.h. First: vertices, primitives.
VSIR_OP(set_mesh_counts,   "-:uu",    effect, none, none)
VSIR_OP(dispatch_mesh,     "-:uuu",   effect | convergent, none, none)

// A ray is: flags, instance mask, hit group offset and stride, miss index, origin, t_min, direction, t_max.
// The array is the payload.
VSIR_OP(trace_ray,         "-:?uuuuuupsps", lowered | effect, resource, array)
VSIR_OP(ray_state,         "*:",      pure, ray_state, number)
VSIR_OP(call_shader,       "-:u",     effect, array, none)
// t, hit kind.
VSIR_OP(report_hit,        "c:su",    effect, none, none)
VSIR_OP(ignore_hit,        "-:",      effect, none, none)
VSIR_OP(accept_hit,        "-:",      effect, none, none)

// The ray lacks the three numbers that choose shaders. Last, or alone, comes the number of the query.
VSIR_OP(begin_query,       "-:?uuupspsu",   lowered | effect, resource, none)
VSIR_OP(proceed,           "c:u",     effect, none, none)
VSIR_OP(abort_query,       "-:u",     effect, none, none)
VSIR_OP(commit_triangle,   "-:u",     effect, none, none)
VSIR_OP(commit_procedural, "-:us",    effect, none, none)
VSIR_OP(query_state,       "*:u",     pure, ray_state, number)

// The number of the hit object comes last in the first, and first in the others.
VSIR_OP(trace_hit,         "-:?uuuuuupspsu", lowered | effect, resource, array)
// flags, miss index, origin, t_min, direction, t_max.
VSIR_OP(record_miss,       "-:uuupsps",     effect, none, none)
// query, hit kind. The array has the attributes.
VSIR_OP(record_query,      "-:uu?u",  effect, array, none)
VSIR_OP(set_table_index,   "-:uu",    effect, none, none)
VSIR_OP(invoke_hit,        "-:u",     effect, array, none)
VSIR_OP(get_attributes,    "-:u",     effect, array, none)
VSIR_OP(hit_state,         "*:u",     pure, ray_state, number)
// hint, its number of bits.
VSIR_OP(reorder,           "-:uuu",   lowered | effect, none, none)
