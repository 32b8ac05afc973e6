#include "shader-runner/host_buffers.h"

#include "shader-runner/errors.h"
#include "shader-runner/vulkan/formats.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace d3dspv::runner {
namespace {

Words to_words(const std::string& bytes) {
    Words words((bytes.size() + 3) / 4);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    return words;
}

} // namespace

VkFormat texel_format_of(const HostBuffer& buffer, bool has_64_bit_texels) {
    if (buffer.texel_format)
        return *buffer.texel_format;
    if (has_64_bit_texels && buffer.format().bytes == 8 && buffer.channels == 1)
        return VK_FORMAT_R64_UINT;
    return texel_format_of(buffer.format(), buffer.channels);
}

VkFormat texel_format_of(const ValueFormat& format, uint32_t channels) {
    if (format.name == "Depth32" && channels == 1)
        return VK_FORMAT_D32_SFLOAT;
    const bool is_split = format.bytes == 8;
    const uint32_t count = is_split ? 2 * channels : channels;
    std::string name;
    for (const char letter : std::string_view("RGBA").substr(0, count))
        name += fmt::format("{}{}", letter, is_split ? 32 : 8 * format.bytes);
    if (is_split || (format.kind != ValueFormat::real && format.kind != ValueFormat::signed_integer))
        name += "_UINT";
    else
        name += format.kind == ValueFormat::real ? "_FLOAT" : "_SINT";
    const auto found = std::ranges::find(texel_formats(), name, &TexelFormat::name);
    if (count > 4 || found == texel_formats().end())
        throw Failure(fmt::format("no texel has {} channels of {}", channels, format.name));
    return found->format;
}

Buffer to_buffer(const std::string& bytes, VkFormat format) {
    return {to_words(bytes), format, static_cast<uint32_t>((4 - bytes.size() % 4) % 4)};
}

Image to_image(const HostBuffer& buffer, size_t element, VkImageViewType type) {
    Image image = buffer.shape.value();
    image.type = type;
    image.format = texel_format_of(buffer, false);
    image.words = to_words(buffer.elements[element].bytes);
    return image;
}

Resource to_resource(const View& view, const std::vector<HostBuffer>& buffers, size_t element, bool has_64_bit_texels) {
    if (view.kind->form == ViewKind::sampler)
        return view.sampler;
    if (view.kind->form == ViewKind::scene)
        return view.scenes[element];
    const HostBuffer& host = buffers[view.buffer];
    if (view.kind->form == ViewKind::texture) {
        Image image = to_image(host, element, view.kind->image_type);
        image.format = texel_format_of(host, has_64_bit_texels);
        image.mapped_tiles = view.mapped_tiles;
        return image;
    }
    Buffer buffer = to_buffer(host.elements[element].bytes);
    buffer.mapped_tiles = view.mapped_tiles;
    if (view.kind->form == ViewKind::typed_buffer)
        buffer.format = texel_format_of(host, has_64_bit_texels);
    if (view.kind->form == ViewKind::constants) {
        // Constant buffers are read in whole rows of 16 bytes.
        buffer.words.resize((buffer.words.size() + 3) / 4 * 4);
        buffer.padding = 0;
    }
    return buffer;
}

void copy_back(const Words& words, Values& values, size_t offset) {
    std::memcpy(values.bytes.data(), reinterpret_cast<const char*>(words.data()) + offset, values.bytes.size());
}

} // namespace d3dspv::runner
