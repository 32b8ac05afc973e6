// The shaders in the folder beside this file, and words for what goes in and out of them.
#pragma once

#include "support/vulkan/run.h"

#include <gmock/gmock.h>

#include <bit>
#include <string>
#include <vector>

namespace d3dspv::test {

/// NAME.dxil, which DXC made from NAME.hlsl, or NAME.asm.
enum class Format { dxil, dxbc };

void PrintTo(Format format, std::ostream* stream);

Module load(const std::string& name, Format format, const Options& options = device_options());

/// For tests that hold both forms of a shader to the same values.
class BothFormats : public testing::TestWithParam<Format> {
protected:
    static bool is_dxbc() { return GetParam() == Format::dxbc; }
    static Module load(const std::string& name, const Options& options = device_options()) {
        return test::load(name, GetParam(), options);
    }
};

#define RUN_IN_BOTH_FORMATS(Suite)                                                                                     \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Format::dxil, Format::dxbc), testing::PrintToStringParamName())

/// The device's options, then the same with every switch lowered and every value in a variable.
std::vector<Options> default_and_lowered_options();

/// Fills what a shader should overwrite or must leave alone.
inline constexpr uint32_t unwritten = 0xcdcdcdcd;

inline constexpr Slot t(uint32_t index, uint32_t space = 0) {
    return {Slot::t, index, space};
}
inline constexpr Slot u(uint32_t index, uint32_t space = 0) {
    return {Slot::u, index, space};
}
inline constexpr Slot b(uint32_t index, uint32_t space = 0) {
    return {Slot::b, index, space};
}
inline constexpr Slot s(uint32_t index, uint32_t space = 0) {
    return {Slot::s, index, space};
}

using Floats = std::vector<float>;

constexpr uint32_t bits(float value) {
    return std::bit_cast<uint32_t>(value);
}
Words to_words(const Floats& values);
Floats to_floats(const Words& words);

/// `count` numbers from `first` up.
Words counting(uint32_t first, uint32_t count);
Floats counting_floats(float first, uint32_t count);

/// Runs one group with `count` unwritten words in u0, and returns them.
Words results_of(const Module& module, Resources resources, size_t count);

/// Reads results in the order in which the shader wrote them.
class Results {
public:
    explicit Results(Words words) : words_(std::move(words)) {}

    Words words(size_t count = 4);
    Floats floats(size_t count = 4) { return to_floats(words(count)); }

private:
    Words words_;
    size_t position_ = 0;
};

inline auto floats_near(const Floats& expected, float tolerance = 1e-3F) {
    return testing::Pointwise(testing::FloatNear(tolerance), expected);
}

} // namespace d3dspv::test
