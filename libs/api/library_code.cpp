#include "api/library_code.h"

namespace d3dspv::api {

const std::shared_ptr<const vsir::Module>& LibraryCode::read_under_lock(uint32_t entry) {
    if (states_[entry].refusal)
        std::rethrow_exception(states_[entry].refusal);
    if (!latest_module_ || latest_entry_ != entry) {
        latest_module_.reset();
        latest_module_ = std::make_shared<const vsir::Module>(reader_.translate(entry));
        latest_entry_ = entry;
    }
    return latest_module_;
}

std::shared_ptr<const vsir::Module> LibraryCode::module_of(uint32_t entry) {
    const std::lock_guard lock(mutex_);
    return read_under_lock(entry);
}

const Reflection* LibraryCode::reflection_of(uint32_t entry) noexcept {
    State& state = states_[entry];
    if (state.is_reflected)
        return state.reflection.get();
    const std::lock_guard lock(mutex_);
    if (state.is_reflected)
        return state.reflection.get();
    try {
        state.reflection = std::make_unique<Reflection>(*read_under_lock(entry));
        state.reflection->properties.payload_size = entries()[entry].payload_size;
        state.reflection->properties.attribute_size = entries()[entry].attribute_size;
    } catch (...) {
        // Even a lack of memory is final here, because the caller must not get a module whose resources it has not
        // seen.
        state.refusal = std::current_exception();
    }
    state.is_reflected = true;
    return state.reflection.get();
}

} // namespace d3dspv::api
