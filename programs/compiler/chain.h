#pragma once

#include "device_profile.h"
#include "options.h"

#include <memory>
#include <utility>

namespace d3dspv::compiler {

/// Returns D3DSPV_COMPILE_LIST_OFFSETS if the options ask for a listing with offsets, and otherwise 0.
uint32_t offsets_flag(const Options& options);

/// A d3dspv_compile_info, and the structures that are chained to it. It points into the options and the device.
class Chain {
public:
    /// Fills in everything that the options and the device give.
    Chain(const Options& options, const std::optional<DeviceProfile>& device);
    Chain(const Chain&) = delete;
    Chain& operator=(const Chain&) = delete;

    template <typename Structure>
    void add(const Structure& structure) {
        const auto link = std::make_shared<Structure>(structure);
        link->next = std::exchange(info_.next, link.get());
        links_.push_back(link);
    }

    const d3dspv_compile_info& info() const { return info_; }

private:
    void add_stream_output(const Options& options);

    d3dspv_compile_info info_;
    std::vector<std::shared_ptr<void>> links_;
    std::vector<d3dspv_stream_output_entry> entries_;
};

} // namespace d3dspv::compiler
