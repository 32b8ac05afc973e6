#include "spirv/usage.h"

#include "vsir/constants.h"

#include <algorithm>

namespace d3dspv::spirv {
namespace {

bool has_computed_operand(const vsir::Module& module, vsir::ValueId value, std::string_view name) {
    const std::optional<uint32_t> position = find_operand(module.values[value].op, name);
    return position && !known_bits(module, module.operand(value, *position));
}

} // namespace

Usage::Usage(const vsir::Module& module) {
    using vsir::Family;
    for (const vsir::ValueId value : module.non_arithmetic) {
        const vsir::Instruction& instruction = module.values[value];
        const Family family = family_of(instruction.op);
        if (family == Family::ray_query || family == Family::hit_object) {
            computes_queries = computes_queries || has_computed_operand(module, value, "query");
            computes_hit_objects = computes_hit_objects || has_computed_operand(module, value, "object");
            has_hit_objects = has_hit_objects || family == Family::hit_object;
        } else if (family == Family::stream) {
            has_streams = has_streams || instruction.immediate != 0;
        } else if (instruction.op == vsir::Op::load_word) {
            root_words.push_back(instruction.immediate);
        } else if (instruction.op == vsir::Op::is_mapped) {
            sparse_loads.push_back(module.operand(value, 0));
        } else if (instruction.op == vsir::Op::discard) {
            demotes = true;
        }
    }
    std::sort(sparse_loads.begin(), sparse_loads.end());
    std::sort(root_words.begin(), root_words.end());
    root_words.erase(std::unique(root_words.begin(), root_words.end()), root_words.end());
}

} // namespace d3dspv::spirv
