#pragma once

#include <cfenv>

namespace d3dspv {

/// While one exists, floats round to the nearest, keep denormals and never trap, whatever the program has chosen.
/// Translation cannot spare the time for it, and looks at the bits of floats instead.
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
