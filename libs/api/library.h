// A DXIL library, each of whose entry points is a shader of its own.
#pragma once

#include "container/container.h"
#include "d3dspv.h"
#include "vsir/debug_info.h"

#include <memory>

namespace d3dspv::api {

class Library {
public:
    /// `name` is the name of the source for messages, and may be null.
    Library(const container::Part& code, const char* name, vsir::SharedDebugInfo debug);

    const std::vector<d3dspv_entry_point>& entry_points() const { return entry_points_; }
    /// Returns the entry point with this name. The name may be null if there is only one.
    const d3dspv_shader& find(const char* name) const;

private:
    std::string list_names() const;

    std::vector<std::shared_ptr<const d3dspv_shader>> entries_;
    std::vector<d3dspv_entry_point> entry_points_;
};

} // namespace d3dspv::api
