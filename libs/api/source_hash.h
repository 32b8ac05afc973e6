#pragma once

namespace d3dspv::api {

/// A hash of the source code that this library was built from. hash_sources.py defines it at build time.
extern const char* const source_hash;

} // namespace d3dspv::api
