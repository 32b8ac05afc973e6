#include "shader-runner/picture.h"

#include "common/escape.h"
#include "shader-runner/errors.h"
#include "shader-runner/vulkan/formats.h"

#include <png.h>

#include <algorithm>
#include <cmath>
#include <fstream>

namespace d3dspv::runner {
namespace {

uint64_t to_16_bits(uint64_t bits, const ValueFormat& format) {
    if (format.kind != ValueFormat::real)
        return format.bytes == 1 ? bits * 0x101 : bits >> (8 * format.bytes - 16);
    const double value = to_real(bits, format.bytes);
    return value > 0 ? std::lround(0xffff * std::min(value, 1.0)) : 0;
}

std::vector<png_byte> row_of(const HostBuffer& buffer, size_t y) {
    std::vector<png_byte> row;
    for (size_t texel = y * buffer.shape->width; texel < (y + 1) * buffer.shape->width; ++texel) {
        for (size_t channel = 0; channel < 4; ++channel) {
            uint64_t value = channel == 3 ? 0xffff : 0;
            if (channel < buffer.channels)
                value = to_16_bits(buffer.elements[0][texel * buffer.channels + channel], buffer.format());
            row.insert(row.end(), {static_cast<png_byte>(value >> 8), static_cast<png_byte>(value)});
        }
    }
    return row;
}

void write_to_stream(png_structp png, png_bytep bytes, size_t count) {
    static_cast<std::ostream*>(png_get_io_ptr(png))
        ->write(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count));
}

} // namespace

void save_png(const HostBuffer& buffer, const std::filesystem::path& path) {
    if (!buffer.shape)
        throw Failure("the buffer '" + escaped(buffer.name) + "' has no OutputProps, so it is not a picture");
    if (buffer.texel_format && describe(*buffer.texel_format).bytes != buffer.channels * buffer.format().bytes)
        throw Failure("a picture needs a value for each channel, which '" + escaped(buffer.name) + "' lacks");

    // The simple interface of libpng would take 16-bit colours as linear and premultiplied.
    std::ofstream file(path, std::ios::binary);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, static_cast<std::ostream*>(&file), write_to_stream, [](png_structp) {});
    png_set_IHDR(png, info, buffer.shape->width, buffer.shape->height, 16, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (size_t y = 0; y < buffer.shape->height; ++y)
        png_write_row(png, row_of(buffer, y).data());
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    if (!file.flush())
        throw Failure("cannot write " + escaped(path.string()));
}

} // namespace d3dspv::runner
