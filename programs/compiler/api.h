// The C API's objects with owners, and its failures as refusals.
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

/// Releases the messages, and prints them if they are warnings. Those of a failure get `name` if they lack it.
void conclude(d3dspv_result result, char* messages, const char* name);

/// Calls a function that ends in the pointers for an object and for messages. `name` is that of the file at fault.
template <typename Object, typename... Parameters, typename... Arguments>
Owned<Object> make(const char* name, d3dspv_result (*function)(Parameters...), Arguments... arguments) {
    Object* object = nullptr;
    char* messages = nullptr;
    const d3dspv_result result = function(arguments..., &object, &messages);
    Owned<Object> owned(object);
    conclude(result, messages, name);
    return owned;
}

/// Null if the source is no container, or a damaged one.
Owned<d3dspv_container> try_container(const d3dspv_source_info& source);

/// The data of the first part with any of these tags. Accepts null.
std::optional<std::string_view> find_part(const d3dspv_container* container,
                                          std::initializer_list<std::string_view> tags);

std::string bytes_of(const d3dspv_blob& blob);

Owned<d3dspv_layout> derive_layout(const d3dspv_source_info& source, const d3dspv_layout_info& info);

} // namespace d3dspv::compiler
