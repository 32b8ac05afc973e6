// Handles shader models 1 to 3, which have no container, and whose reader runs again for each variant.
#pragma once

#include "api/chain.h"
#include "api/reflection.h"
#include "d3dbc/decoder.h"
#include "d3dbcasm/assembler.h"

namespace d3dspv::api {

/// Whether a source is of shader models 1 to 3. The source must have been checked.
bool is_legacy(const d3dspv_source_info& source);

/// The bytecode of such a source, assembled first if it is text. It may point into the source's bytes.
class LegacyBytecode {
public:
    explicit LegacyBytecode(const d3dspv_source_info& source);
    LegacyBytecode(const LegacyBytecode&) = delete;
    LegacyBytecode& operator=(const LegacyBytecode&) = delete;

    /// Returns the bytecode, which may have other data after its end token.
    Bytes bytes() const { return bytes_; }
    d3dbc::Program decode() const { return d3dbc::decode(bytes_, assembly_.lines); }

private:
    d3dbcasm::Assembly assembly_;
    Bytes bytes_;
};

vsir::Module read_variant(const d3dbc::Program& program, const Chain& chain, vsir::SharedDebugInfo debug,
                          std::string& warnings);

/// Reflects on the variant that has no parameters.
Reflection reflect(const LegacyBytecode& bytecode, const d3dbc::Program& program, std::string& warnings);
/// Implements D3DSPV_SOURCE_DECLARATIONS_ONLY.
Reflection reflect_declarations(const d3dbc::Program& program);

} // namespace d3dspv::api
