// D3DSPV_DUMP_PATH and D3DSPV_OVERRIDE_PATH, for both adapters. Trouble with a file is logged, and never fails a
// request.
#pragma once

#include "d3dspv.h"

#include <optional>
#include <string>
#include <string_view>

namespace d3dspv::adapter {

std::string_view bytes_of(const d3dspv_module& module);
std::string_view bytes_of(const d3dspv_blob& blob);

/// Returns null if the container has no DXIL.
const d3dspv_part* find_dxil(const d3dspv_container& container);

/// The files of one shader. If neither variable is set, it does nothing.
class ShaderFiles {
public:
    /// The function is given whole lines.
    using Log = void (*)(const std::string& text);

    /// Saves the bytecode, before anything can refuse it. The source must outlive this object.
    ShaderFiles(const d3dspv_source_info& source, Log log);

private:
    friend class VariantFiles;

    void save(const std::string& name, std::string_view bytes) const;

    const d3dspv_source_info& source_;
    Log log_;
    std::string dump_folder_, override_folder_;
    std::string name_;
};

/// The files of one compilation of a shader.
class VariantFiles {
public:
    /// Saves the replay.
    VariantFiles(const ShaderFiles& shader, const d3dspv_compile_info& options);

    std::optional<std::string> find_override() const;
    void save_module(std::string_view module) const;

private:
    const ShaderFiles& shader_;
    std::string name_;
};

} // namespace d3dspv::adapter
