#pragma once

#include <cfenv>

namespace d3dspv {

/// While this object exists, floats round to nearest, keep denormals and never trap, whatever mode the program has set.
/// It is for parsing and printing text. Switching modes is too slow for translation, which uses the bits of floats.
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
