#include "behaviour/shaders.h"

#include "support/files.h"
#include "support/stop.h"

#include <algorithm>
#include <numeric>

namespace d3dspv::test {

void PrintTo(Format format, std::ostream* stream) {
    *stream << (format == Format::dxil ? "dxil" : "dxbc");
}

Module load(const std::string& name, Format format, const Options& options) {
    const Source source = read_source("tests/behaviour/shaders/" + name + (format == Format::dxil ? ".dxil" : ".asm"));
    const Translation translation = try_translate(source, options);
    if (translation.result == D3DSPV_ERROR_MISSING_FEATURE)
        skip_test(translation.messages);
    if (translation.result != D3DSPV_OK)
        fail_test(translation.messages);
    return translation.module;
}

std::vector<Options> default_and_lowered_options() {
    Options lowered = device_options();
    lowered.flags = D3DSPV_COMPILE_LOWER_SWITCH;
    lowered.materialise = D3DSPV_MATERIALISE_ALL;
    return {device_options(), lowered};
}

Words to_words(const Floats& values) {
    Words words(values.size());
    std::transform(values.begin(), values.end(), words.begin(), bits);
    return words;
}

Floats to_floats(const Words& words) {
    Floats values(words.size());
    std::transform(words.begin(), words.end(), values.begin(),
                   [](uint32_t word) { return std::bit_cast<float>(word); });
    return values;
}

Words counting(uint32_t first, uint32_t count) {
    Words words(count);
    std::iota(words.begin(), words.end(), first);
    return words;
}

Floats counting_floats(float first, uint32_t count) {
    Floats values(count);
    std::iota(values.begin(), values.end(), first);
    return values;
}

Words results_of(const Module& module, Resources resources, size_t count) {
    resources[u(0)] = Buffer{Words(count, unwritten)};
    return words_of(dispatch(module, std::move(resources)).at(u(0)));
}

Words Results::words(size_t count) {
    if (count > words_.size() - position_)
        fail_test("the test reads more results than it made room for");
    const uint32_t* first = words_.data() + position_;
    position_ += count;
    return {first, first + count};
}

} // namespace d3dspv::test
