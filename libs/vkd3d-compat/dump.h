// D3DSPV_DUMP_PATH and D3DSPV_OVERRIDE_PATH. Trouble with a file is logged, and never fails a request.
#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

/// The files of one shader. Without those variables, it does nothing.
class ShaderFiles {
public:
    /// Saves the bytecode, before anything can refuse it.
    ShaderFiles(const d3dspv_source_info& source, SourceType type);

    /// Saves the replay of a variant, which the next two are then about.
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
