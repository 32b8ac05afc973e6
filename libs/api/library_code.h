#pragma once

#include "api/reflection.h"
#include "dxil/reader.h"

#include <atomic>
#include <exception>
#include <mutex>

namespace d3dspv::api {

/// The code of a library's entry points. Each is read when it is first compiled or reflected on, so that using one does
/// not cost the code of the others. Threads may share this object.
class LibraryCode {
public:
    LibraryCode(const container::Part& code, vsir::SharedDebugInfo debug)
        : reader_(code, std::move(debug)), states_(reader_.entries().size()) {}

    const std::vector<dxil::LibraryEntry>& entries() const { return reader_.entries(); }
    /// Returns an entry point as its reader leaves it, or throws the reason why it cannot be translated.
    std::shared_ptr<const vsir::Module> module_of(uint32_t entry);
    /// Returns null if the entry point cannot be translated. module_of() then always says why.
    const Reflection* reflection_of(uint32_t entry) noexcept;

private:
    struct State {
        /// Once this is set, `reflection` no longer changes, and can be used without the lock.
        std::atomic<bool> is_reflected = false;
        std::unique_ptr<Reflection> reflection;
        std::exception_ptr refusal;
    };

    const std::shared_ptr<const vsir::Module>& read_under_lock(uint32_t entry);

    std::mutex mutex_;
    dxil::LibraryReader reader_;
    std::vector<State> states_;
    /// Only the latest module is kept. That serves an entry point's reflection and its variants, whereas keeping all
    /// would hold a copy of the shared functions for each entry point.
    std::shared_ptr<const vsir::Module> latest_module_;
    uint32_t latest_entry_ = 0;
};

} // namespace d3dspv::api
