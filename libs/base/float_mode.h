#pragma once

#include <cfenv>

namespace d3dspv {

/// While one exists, floats round to the nearest, keep denormals and never trap, whatever the program has chosen.
/// It is for reading and printing text. Switching is too slow for translation, which works on the bits of floats.
class DefaultFloatMode {
public:
    DefaultFloatMode() {
        std::fegetenv(&saved_);
        std::fesetenv(FE_DFL_ENV);
    }
    DefaultFloatMode(const DefaultFloatMode&) = delete;
    DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;
    ~DefaultFloatMode() { std::fesetenv(&saved_); }

private:
    std::fenv_t saved_;
};

} // namespace d3dspv
