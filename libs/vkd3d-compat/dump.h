// Implements D3DSPV_DUMP_PATH and D3DSPV_OVERRIDE_PATH. A file error is logged, and never fails a request.
#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

/// The dump and override files of one shader. It does nothing unless those variables are set.
class ShaderFiles {
public:
    /// Saves the bytecode, before anything can refuse it.
    ShaderFiles(const d3dspv_source_info& source, SourceType type);

    /// Saves the replay of a variant, and selects that variant for the next two functions.
    void begin_variant(Call& call, const d3dspv_compile_info& options);
    std::optional<std::string> find_override() const;
    void save_module(std::string_view module) const;

private:
    void save(const std::string& name, std::string_view bytes) const;

    const d3dspv_source_info& source_;
    std::string dump_folder_, override_folder_;
    std::string shader_name_, variant_name_;
};

} // namespace d3dspv::vkd3d
