// Turns a test's buffers into the resources of a run, and back.
#pragma once

#include "shader-runner/test.h"

namespace d3dspv::runner {

VkFormat texel_format_of(const ValueFormat& format, uint32_t channels);
/// Returns a buffer's texel format. Direct3D exposes 64-bit texels as pairs of words, except to atomic operations.
VkFormat texel_format_of(const HostBuffer& buffer, bool has_64_bit_texels);

Buffer to_buffer(const std::string& bytes, VkFormat format = VK_FORMAT_UNDEFINED);
Image to_image(const HostBuffer& buffer, size_t element, VkImageViewType type);

/// Returns the resource for one element of the view's array.
Resource to_resource(const View& view, const std::vector<HostBuffer>& buffers, size_t element, bool has_64_bit_texels);

/// Overwrites all of the values with the words, starting at a byte offset in the words.
void copy_back(const Words& words, Values& values, size_t offset = 0);

} // namespace d3dspv::runner
