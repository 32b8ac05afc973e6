#pragma once

#include "d3dspv.h"

#include <memory>
#include <vector>

struct d3dspv_blob {
    std::vector<uint8_t> bytes;
};

namespace d3dspv::api {

inline std::unique_ptr<d3dspv_blob> blob_of(std::vector<uint8_t> bytes) {
    return std::make_unique<d3dspv_blob>(d3dspv_blob{std::move(bytes)});
}

} // namespace d3dspv::api
