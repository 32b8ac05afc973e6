// Each of these functions reads some keys of a test's document. They are called in this order.
#pragma once

#include "shader-runner/test.h"
#include "shader-runner/yaml/node.h"

namespace d3dspv::runner {

void read_shaders(Map& document, Test& test);
void read_options(Map& document, Test& test);
/// This adds the size of the buffers to the total for the file.
void read_buffers(Map& document, Test& test, size_t& total_bytes);
void read_scenes(Map& document, Test& test);
void read_views(Map& document, Test& test);
void read_work(Map& document, Test& test);
void read_rays(Map& document, Test& test);
void read_results(Map& document, Test& test);

/// The key is the sampler's name.
using Samplers = std::map<std::string, Sampler>;

// The functions above call these.
Samplers read_samplers(Map& document);
void read_stream_output(const Node& node, Test& test);
RootArgument read_root_argument(const Node& node, const Test& test, bool is_local);

/// Reads a semantic such as TEXCOORD1.
Semantic read_semantic(const Node& node);

/// Returns the index of the buffer that a node names.
size_t find_buffer(const Node& name, const Test& test);

Values read_values(const Node& list, const ValueFormat& format);

} // namespace d3dspv::runner
