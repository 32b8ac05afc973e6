// Generates the shaders of the growth benchmark. Each shape has two dimensions that grow together, such as breaks and
// temporary registers, because a cost that is their product stays hidden while only one of them grows.
#pragma once

#include <d3dspv.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace d3dspv::bench {

/// A shader, and the options that it is translated with.
struct Job {
    std::string bytes;
    d3dspv_source_type source_type = D3DSPV_SOURCE_TYPE_BYTECODE;
    d3dspv_compile_info options = {.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO};
    /// If both lists are empty, the bindings are automatic.
    std::vector<d3dspv_mapping> mappings;
    std::vector<d3dspv_combined_sampler> combined_samplers;
    /// Whether to parse a library and compile each of its entry points by name.
    bool takes_every_entry = false;

    /// Gives each module to `take`, or throws the library's message.
    void run(const std::function<void(std::string_view)>& take) const;
};

struct Shape {
    std::string name;
    /// The size of the smaller shader. Ten times this is still within the library's limits.
    uint32_t size;
    std::function<Job(uint32_t size)> make;
};

/// Every pair of the things that a DXBC shader can repeat, and each of them with each set of options.
std::vector<Shape> dxbc_shapes();
/// Graphs with many phis that only DXIL can express. They are written as VSIR, which goes through the same passes.
std::vector<Shape> graph_shapes();
/// DXIL libraries and calls.
std::vector<Shape> dxil_shapes();
std::vector<Shape> all_shapes();

/// Repeats the pattern for each number from 1 to `count`. In it, {0} is that number, {1} is the one before, {2} is the
/// one after, and {3} is the number plus `offset`.
std::string for_each_number(std::string_view pattern, uint32_t count, uint32_t offset = 0);

} // namespace d3dspv::bench
