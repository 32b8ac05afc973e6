#pragma once

#include "binding_map.h"
#include "options.h"

#include <functional>

namespace d3dspv::compiler {

/// Turns the options into calls of the library.
class Translator {
public:
    /// Reads the files that all inputs share.
    explicit Translator(const Options& options);

    /// Returns the bytes of the output. With --save-replay, `save` first gets the replay.
    std::string translate(const std::filesystem::path& input,
                          const std::function<void(const std::string&)>& save) const;

private:
    d3dspv_source_info source_of(const std::string& bytes, const std::string& name, d3dspv_source_type type) const;
    Owned<d3dspv_shader> parse_neighbour(const std::optional<std::filesystem::path>& file) const;
    std::string make_pass_through(const d3dspv_source_info& source) const;
    std::string replay(const d3dspv_source_info& file) const;

    const Options& options_;
    Owned<d3dspv_layout> layout_;
    std::optional<BindingMap> binding_map_;
    Owned<d3dspv_shader> previous_;
    Owned<d3dspv_shader> following_;
};

} // namespace d3dspv::compiler
