#pragma once

#include "binding_map.h"
#include "device_profile.h"
#include "options.h"

#include <functional>

namespace d3dspv::compiler {

/// Where the results of one input go.
struct Sink {
    std::function<void(const std::string& bytes)> save_replay;
    /// Calls `render` for the bytes, and handles its failure. `entry_point` is null unless there are several outputs.
    std::function<void(const char* entry_point, const std::function<std::string()>& render)> write;
};

/// Turns the options into calls of the library.
class Translator {
public:
    /// Reads the files that all inputs share.
    explicit Translator(const Options& options);

    void translate(const std::filesystem::path& input, const Sink& sink) const;

private:
    d3dspv_source_info source_of(const std::string& bytes, const std::string& name, d3dspv_source_type type) const;
    Owned<d3dspv_shader> parse_neighbour(const std::optional<std::filesystem::path>& file) const;
    std::string make_pass_through(const d3dspv_source_info& source) const;
    std::string replay(const d3dspv_source_info& file) const;
    void render(Call call, const Sink& sink) const;

    const Options& options_;
    Owned<d3dspv_layout> layout_;
    std::optional<BindingMap> binding_map_;
    std::optional<DeviceProfile> device_;
    Owned<d3dspv_shader> previous_;
    Owned<d3dspv_shader> following_;
};

} // namespace d3dspv::compiler
