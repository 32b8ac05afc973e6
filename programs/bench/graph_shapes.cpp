// In these graphs the text of the phis is short, because few edges lead to them. It is the edges that the passes add
// that would each need an operand for every phi.
#include "bench/shapes.h"

#include <fmt/format.h>

namespace d3dspv::bench {
namespace {

/// Makes a compute shader from blocks, the first of which is `start`. They can use the thread's number, %x. In
/// `blocks`:
/// - {phis} defines the phis %p1 and so on, and {uses} stores each of them;
/// - {zeros} and {values} are two lists of operands for those phis, and {steps} is a third that needs {next} before it;
/// - {repeated} is `pattern` for each number, and {last} is the number after the last.
Job graph(uint32_t size, std::string_view blocks, std::string_view pattern) {
    const auto list = [&](std::string_view item) { return for_each_number(item, size).substr(2); };
    return {"shader compute major=6 group_x=8 group_y=1 group_z=1\nresource r0 uav raw_buffer\nentry:\n"
            "%x = u32 load_system [thread_index_in_group 0]\n%c = bool ult %x, 4\njump start\n" +
                fmt::format(fmt::runtime(blocks), fmt::arg("phis", for_each_number("%p{0} = u32 phi\n", size)),
                            fmt::arg("uses", for_each_number("store_buffer [r0] _, _, 0, %p{0}\n", size)),
                            fmt::arg("next", for_each_number("%n{0} = u32 iadd %p{0}, %x\n", size)),
                            fmt::arg("zeros", list(", 0")), fmt::arg("values", list(", {0}")),
                            fmt::arg("steps", list(", %n{0}")), fmt::arg("last", size + 1),
                            fmt::arg("repeated", for_each_number(pattern, size))),
            D3DSPV_SOURCE_TYPE_VSIR};
}

struct Graph {
    const char* name;
    uint32_t size;
    std::string_view blocks;
    std::string_view pattern;
};

constexpr Graph graphs[] = {
    // The jumps out of both loops pass through the inner loop's merge.
    {"far-breaks+phis", 300,
     "start:\njump outer\nouter:\njump inner\ninner:\nbranch %c, merge({zeros}), b1\n{repeated}"
     "b{last}:\nbranch %c, inner, merge({values})\nmerge:\n{phis}{uses}branch %c, outer, end\n"
     "end:\nstore_buffer [r0] _, _, 4, %x\nreturn\n",
     "b{0}:\n%c{0} = bool ieq %x, {0}\nbranch %c{0}, end, b{2}\n"},
    // One inner loop continues the outer one, so the merge of each later one may have to.
    {"inner-loops+phis", 300,
     "start:\njump outer({zeros})\nouter:\n{phis}{uses}{next}jump first\nfirst:\nbranch %c, outer({values}), second\n"
     "second:\nbranch %c, first, b1\n{repeated}b{last}:\njump outer({steps})\n"
     "end:\nstore_buffer [r0] _, _, 4, %x\nreturn\n",
     "b{0}:\n%c{0} = bool ieq %x, {0}\nbranch %c{0}, end, again{0}\nagain{0}:\nbranch %c, b{0}, b{2}\n"},
    // The edges to an empty join skip it.
    {"joined-exits+phis", 300,
     "start:\njump loop\nloop:\nbranch %c, end({zeros}), b1\n{repeated}b{last}:\njump loop\n"
     "join:\njump end({values})\nend:\n{phis}{uses}return\n",
     "b{0}:\n%c{0} = bool ieq %x, {0}\nbranch %c{0}, join, b{2}\n"},
    // Each return gets an edge to the loop's header.
    {"held-returns+phis", 300,
     "start:\njump loop({zeros})\nloop:\n{phis}{uses}{next}jump b1\n{repeated}"
     "b{last}:\nbranch %c, loop({steps}), end\nend:\nreturn\n",
     "b{0}:\n%c{0} = bool ieq %x, {0}\nbranch %c{0}, leave{0}, b{2}\n"
     "leave{0}:\n%w{0} = u32 wave_read_first %x\nstore_buffer [r0] _, _, 4, %w{0}\nreturn\n"},
    // Each level has a jump out of all the loops, and the innermost one carries the values.
    {"nested-loops+phis", 90,
     "start:\nbranch %c, end({zeros}), b1\n{repeated}b{last}:\nbranch %c, end({values}), latch{last}\n"
     "latch{last}:\njump up{last}\nup1:\njump out\nout:\nstore_buffer [r0] _, _, 4, %x\nreturn\n"
     "end:\n{phis}{uses}return\n",
     "b{0}:\n%c{0} = bool ieq %x, {0}\nbranch %c{0}, out, b{2}\nup{2}:\nbranch %c, b{0}, up{0}\n"},
    // A cycle with many entries makes the graph a chain.
    {"side-entries+phis", 300,
     "start:\njump side1\n{repeated}side{last}:\njump end({zeros})\nb{last}:\nbranch %c, b1, end({values})\n"
     "end:\n{phis}{uses}return\n",
     "side{0}:\n%c{0} = bool ieq %x, {0}\nbranch %c{0}, b{0}, side{2}\n"
     "b{0}:\nstore_buffer [r0] _, _, 4, %x\njump b{2}\n"},
};

} // namespace

std::vector<Shape> graph_shapes() {
    std::vector<Shape> shapes;
    for (const Graph& each : graphs)
        shapes.push_back({fmt::format("graph/{}", each.name), each.size,
                          [&each](uint32_t size) { return graph(size, each.blocks, each.pattern); }});
    return shapes;
}

} // namespace d3dspv::bench
