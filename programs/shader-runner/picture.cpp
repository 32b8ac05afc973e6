#include "shader-runner/picture.h"

#include "shader-runner/errors.h"
#include "shader-runner/files.h"
#include "shader-runner/vulkan/formats.h"

#include <png.h>

#include <algorithm>
#include <cmath>

namespace d3dspv::runner {
namespace {

uint8_t to_byte(uint64_t bits, const ValueFormat& format) {
    if (format.kind != ValueFormat::real)
        return static_cast<uint8_t>(bits >> (8 * format.bytes - 8));
    const double value = to_real(bits, format.bytes);
    return value > 0 ? static_cast<uint8_t>(std::lround(255 * std::min(value, 1.0))) : uint8_t{0};
}

} // namespace

void save_png(const HostBuffer& buffer, const std::filesystem::path& path) {
    if (!buffer.shape)
        throw Failure("the buffer '" + printable(buffer.name) + "' has no OutputProps, so it is not a picture");
    if (buffer.texel_format && describe(*buffer.texel_format).bytes != buffer.channels * buffer.format().bytes)
        throw Failure("a picture needs a value for each channel, which '" + printable(buffer.name) + "' lacks");

    const size_t count = size_t{buffer.shape->width} * buffer.shape->height;
    std::vector<uint8_t> pixels(4 * count);
    for (size_t i = 0; i < count; ++i) {
        pixels[4 * i + 3] = 255;
        for (size_t channel = 0; channel < buffer.channels; ++channel)
            pixels[4 * i + channel] = to_byte(buffer.elements[0][i * buffer.channels + channel], buffer.format());
    }
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = buffer.shape->width,
                    .height = buffer.shape->height,
                    .format = PNG_FORMAT_RGBA};
    if (!png_image_write_to_file(&image, path.c_str(), 0, pixels.data(), 0, nullptr))
        throw Failure("cannot write " + printable(path.string()) + ": " + image.message);
}

} // namespace d3dspv::runner
