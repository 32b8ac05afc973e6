// Wraps the C API's objects in smart pointers, and turns its failures into Refusal exceptions.
#pragma once

#include "d3dspv_root_signature.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace d3dspv::compiler {

struct Release {
    void operator()(d3dspv_blob* object) const { d3dspv_blob_free(object); }
    void operator()(d3dspv_container* object) const { d3dspv_container_free(object); }
    void operator()(d3dspv_layout* object) const { d3dspv_layout_free(object); }
    void operator()(d3dspv_module* object) const { d3dspv_module_free(object); }
    void operator()(d3dspv_replay* object) const { d3dspv_replay_free(object); }
    void operator()(d3dspv_root_signature* object) const { d3dspv_root_signature_free(object); }
    void operator()(d3dspv_shader* object) const { d3dspv_shader_free(object); }
};

template <typename Object>
using Owned = std::unique_ptr<Object, Release>;

/// Frees a call's messages after printing them as warnings, or throws them on failure, adding `name` if they lack it.
void conclude(d3dspv_result result, char* messages, const char* name);

/// Calls a function whose last arguments return an object and messages. `name` is the file to blame on failure.
template <typename Object, typename... Parameters, typename... Arguments>
Owned<Object> make(const char* name, d3dspv_result (*function)(Parameters...), Arguments... arguments) {
    Object* object = nullptr;
    char* messages = nullptr;
    const d3dspv_result result = function(arguments..., &object, &messages);
    Owned<Object> owned(object);
    conclude(result, messages, name);
    return owned;
}

/// Parses a container. Returns null if the source is not a container, or is damaged.
Owned<d3dspv_container> try_container(const d3dspv_source_info& source);

/// Returns the data of the first part with any of these tags. The container may be null.
std::optional<std::string_view> find_part(const d3dspv_container* container,
                                          std::initializer_list<std::string_view> tags);

std::string bytes_of(const d3dspv_blob& blob);

Owned<d3dspv_layout> derive_layout(const d3dspv_source_info& source, const d3dspv_layout_info& info);

} // namespace d3dspv::compiler
