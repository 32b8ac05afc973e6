#pragma once

#include "vsir/module.h"

namespace d3dspv::passes {

/// Hands out TEMPs, and takes them back for values of the same type. Misuse is an internal error.
class TempPool {
public:
    /// Prefers the TEMP that was released last, which often turns a copy into a no-op.
    vsir::TempId acquire(vsir::Type type);
    void release(vsir::TempId temp);
    /// Returns every TEMP that was made. All must have been released.
    IdVector<vsir::TempId, vsir::Temp> finish();

private:
    IdVector<vsir::TempId, vsir::Temp> temps_;
    IdVector<vsir::TempId, uint8_t> is_held_;
    std::array<std::vector<vsir::TempId>, vsir::Type::index_count> free_;
};

} // namespace d3dspv::passes
