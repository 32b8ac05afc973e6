#include "shader-runner/vulkan/formats.h"
#include "shader-runner/yaml/readers.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace d3dspv::runner {
namespace {

/// The limit on the total size of the buffers of all the tests in a file.
constexpr size_t max_mebibytes = 1024;
constexpr uint32_t max_array_size = 4096;
constexpr uint32_t max_extent = 16384;

Image read_shape(const Node& node) {
    Map map(node);
    Image shape;
    map.get("Width", shape.width, 1, max_extent);
    map.get("Height", shape.height, 1, max_extent);
    map.get("Depth", shape.depth, 1, max_extent);
    map.get("Layers", shape.layers, 1, max_array_size);
    const auto full_chain = static_cast<uint32_t>(std::bit_width(std::max({shape.width, shape.height, shape.depth})));
    map.get("MipLevels", shape.levels, 1, full_chain);
    uint32_t samples = 1;
    map.get("Samples", samples, 1, 64);
    if (!std::has_single_bit(samples) || (samples > 1 && shape.levels > 1))
        node.fail("Samples must be a power of two, and 1 if there are mip levels");
    shape.samples = static_cast<VkSampleCountFlagBits>(samples);
    map.finish();
    return shape;
}

void check_size(const Node& node, const HostBuffer& buffer) {
    const Image& shape = *buffer.shape;
    const uint32_t texel_bytes =
        buffer.texel_format ? describe(*buffer.texel_format).bytes : buffer.channels * buffer.format().bytes;
    uint64_t bytes = 0;
    for (uint32_t level = 0; level < shape.levels; ++level) {
        const auto reduce = [level](uint32_t size) { return uint64_t{std::max(size >> level, 1U)}; };
        bytes += reduce(shape.width) * reduce(shape.height) * reduce(shape.depth) * shape.layers * texel_bytes;
    }
    if (bytes != buffer.size()) {
        node.fail(fmt::format("Buffer '{}' size ({}) does not match OutputProps dimensions ({})", buffer.name,
                              buffer.size(), bytes));
    }
}

void claim(const Node& node, size_t bytes, size_t& total_bytes) {
    total_bytes += bytes;
    if (total_bytes > max_mebibytes << 20)
        node.fail(fmt::format("the buffers take more than {} MiB", max_mebibytes));
}

std::vector<Values> read_elements(Map& map, const Node& node, size_t& total_bytes) {
    const ValueFormat& format = map["Format"].choose(value_formats());
    uint32_t count = 1;
    map.get("ArraySize", count, 1, max_array_size);
    const std::optional<Node> data = map.find("Data"), size = map.find("FillSize"), fill = map.find("FillValue");
    std::vector<Values> elements;
    if (data) {
        const std::vector<Node> items = data->items();
        for (const Node& list : !items.empty() && items[0].is_list() ? items : std::vector{*data}) {
            elements.push_back(read_values(list, format));
            claim(list, elements.back().bytes.size(), total_bytes);
            if (elements.back().size() != elements[0].size() || elements[0].size() == 0)
                list.fail("Data must not be empty, and its lists must have one length");
        }
        if (elements.size() != count)
            data->fail(fmt::format("Data has {} lists, but ArraySize is {}", elements.size(), count));
        return elements;
    }

    if (!size)
        node.fail("a buffer needs Data or FillSize");
    const size_t bytes = size->number(1);
    claim(*size, bytes * count, total_bytes);
    Values values{&format, std::string(bytes, '\0')};
    if (const uint64_t value = fill ? fill->value(format) : 0) {
        for (size_t i = 0; i < bytes; ++i)
            values.bytes[i] = static_cast<char>(value >> 8 * (i % format.bytes));
    }
    elements.assign(count - 1, values);
    elements.push_back(std::move(values));
    return elements;
}

HostBuffer read_buffer(const Node& node, size_t& total_bytes) {
    Map map(node);
    HostBuffer buffer{map["Name"].text(), read_elements(map, node, total_bytes)};
    map.get("Channels", buffer.channels, 1, 4);
    map.get("Stride", buffer.stride);
    map.get("Counters", buffer.counters);
    if (const std::optional<Node> name = map.find("TexelFormat"))
        buffer.texel_format = name->choose(texel_formats()).format;
    if (const std::optional<Node> shape = map.find("OutputProps"))
        buffer.shape = read_shape(*shape);
    map.finish();
    if (buffer.shape)
        check_size(node, buffer);
    return buffer;
}

} // namespace

Values read_values(const Node& list, const ValueFormat& format) {
    Values values{&format};
    for (const Node& item : list.items())
        values.push_back(item.value(format));
    return values;
}

size_t find_buffer(const Node& name, const Test& test) {
    const auto found = std::ranges::find(test.buffers, name.text(), &HostBuffer::name);
    if (found == test.buffers.end())
        name.fail("there is no buffer '" + name.text() + "'");
    return found - test.buffers.begin();
}

void read_buffers(Map& document, Test& test, size_t& total_bytes) {
    for (const Node& node : document.list("Buffers")) {
        test.buffers.push_back(read_buffer(node, total_bytes));
        if (std::ranges::count(test.buffers, test.buffers.back().name, &HostBuffer::name) > 1)
            node.fail("two buffers are named '" + test.buffers.back().name + "'");
    }
}

} // namespace d3dspv::runner
