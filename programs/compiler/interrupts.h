#pragma once

namespace d3dspv::compiler {

/// While any thread has one of these, Ctrl-C and other requests to end the program wait. They then end it as usual.
class InterruptsDeferred {
public:
    /// This never returns if such a request is already waiting.
    InterruptsDeferred();
    InterruptsDeferred(const InterruptsDeferred&) = delete;
    InterruptsDeferred& operator=(const InterruptsDeferred&) = delete;
    ~InterruptsDeferred();
};

} // namespace d3dspv::compiler
