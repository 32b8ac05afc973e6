// Limits on the input, which are far above what any real shader needs. doc/support.md lists them.
#pragma once

#include "base/error.h"

#include <cstdint>

namespace d3dspv {

struct Limit {
    const char* what;
    uint64_t most;

    void check(uint64_t count) const {
        if (count > most) [[unlikely]]
            fail(Fault::limit, "{} is {}, over the limit of {}", what, count, most);
    }
};

namespace limits {

inline constexpr Limit input_size{"the size of the input in bytes", 256U << 20};
inline constexpr Limit listing_size{"the size of a DXIL listing in bytes", 256U << 20};
inline constexpr Limit values{"the number of values", 1U << 24};
inline constexpr Limit blocks{"the number of blocks", 1U << 20};
inline constexpr Limit operands{"the number of operands", 1U << 26};
inline constexpr Limit side_entries{"the number of jumps into the middle of a loop", 1U << 22};
inline constexpr Limit resources{"the number of resource ranges", 0xffff};
inline constexpr Limit varyings{"the number of inputs and outputs", 0xffff};
inline constexpr Limit inlined_instructions{"the number of instructions in calls", 1U << 22};
/// Every call is inlined, so a small tree of calls could otherwise make a huge module. This counts the instructions of
/// each function from its second copy on.
inline constexpr Limit repeated_instructions{"the number of instructions that inlining calls repeats", 1U << 18};
inline constexpr Limit composite_parts{"the number of parts of vectors and structures", 1U << 22};
inline constexpr Limit ray_objects{"the number of ray queries or hit objects", 0xffff};
inline constexpr Limit call_depth{"the nesting of calls", 32};
inline constexpr Limit arrays{"the number of arrays", 0xffff};
inline constexpr Limit array_length{"the length of an array", 1U << 20};
inline constexpr Limit initial_values{"the number of initial values of arrays", 1U << 22};
inline constexpr Limit temp_registers{"the number of temporary registers", 4096};
inline constexpr Limit register_number{"the number in the name of a register", 0xffff};
inline constexpr Limit signature_elements{"the number of elements in a signature", 1024};
inline constexpr Limit semantic_length{"the length of a semantic", 1024};
inline constexpr Limit nesting{"the nesting of DXBC control flow", 1000};
inline constexpr Limit llvm_types{"the number of LLVM types", 65000};
inline constexpr Limit type_nesting{"the nesting of a type or constant", 32};

} // namespace limits
} // namespace d3dspv
