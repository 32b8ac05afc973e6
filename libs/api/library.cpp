#include "api/library.h"

#include "api/boundary.h"
#include "api/shader.h"
#include "dxil/reader.h"

namespace d3dspv::api {
namespace {

d3dspv_shader shader_of(dxil::LibraryEntry& entry) {
    if (entry.module) {
        Reflection reflection(*entry.module);
        return {std::move(reflection), std::move(*entry.module)};
    }
    return {Reflection(entry.stage ? static_cast<d3dspv_stage>(*entry.stage) : D3DSPV_STAGE_NODE), entry.refusal};
}

} // namespace

Library::Library(const container::Part& code, const char* name, vsir::SharedDebugInfo debug) {
    for (dxil::LibraryEntry& entry : dxil::read_library(code, std::move(debug))) {
        auto shader = std::make_shared<d3dspv_shader>(shader_of(entry));
        shader->reflection.properties.payload_size = entry.payload_size;
        shader->reflection.properties.attribute_size = entry.attribute_size;
        if (name)
            shader->name = name;
        const EntryNames& names = shader->entry.emplace(EntryNames{entry.name, entry.mangled_name});
        entry_points_.push_back({names.unmangled.c_str(), names.mangled.c_str(), shader.get()});
        entries_.push_back(std::move(shader));
    }
}

const d3dspv_shader& Library::find(const char* name) const {
    if (entries_.empty())
        malformed("the library has no entry point");
    if (!name && entries_.size() != 1)
        misused("the library has {} entry points, so one must be chosen: {}", entries_.size(), list_names());
    const d3dspv_shader* found = nullptr;
    for (const std::shared_ptr<const d3dspv_shader>& entry : entries_) {
        if (name && !entry->entry->has(name))
            continue;
        if (found)
            misused("several entry points are named {}, so give a mangled name", printable(name));
        found = entry.get();
    }
    if (!found)
        misused("the library has no entry point {}; it has {}", printable(name), list_names());
    return *found;
}

std::string Library::list_names() const {
    constexpr size_t most_names = 20;
    std::string text;
    for (size_t i = 0; i < entry_points_.size() && i < most_names; ++i)
        append(text, "{}{}", i ? ", " : "", printable(entry_points_[i].name));
    return entry_points_.size() > most_names ? text + " and more" : text;
}

} // namespace d3dspv::api
