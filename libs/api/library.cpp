#include "api/library.h"

#include "api/boundary.h"
#include "api/shader.h"

namespace d3dspv::api {

Library::Library(const container::Part& code, const char* name, vsir::SharedDebugInfo debug)
    : code_(std::make_unique<LibraryCode>(code, std::move(debug))) {
    by_name_.reserve(2 * code_->entries().size());
    for (const dxil::LibraryEntry& entry : code_->entries()) {
        const d3dspv_stage stage = entry.stage ? static_cast<d3dspv_stage>(*entry.stage) : D3DSPV_STAGE_NODE;
        auto shader =
            std::make_shared<d3dspv_shader>(d3dspv_shader{Reflection(stage), EntryCode{code_.get(), size32(entries_)}});
        shader->reflection.properties.payload_size = entry.payload_size;
        shader->reflection.properties.attribute_size = entry.attribute_size;
        if (name)
            shader->name = name;
        const EntryNames& names = shader->entry.emplace(EntryNames{entry.name, entry.mangled_name});
        entry_points_.push_back({names.unmangled.c_str(), names.mangled.c_str(), shader.get()});
        for (const std::string* key : {&names.unmangled, &names.mangled}) {
            if (const auto known = by_name_.try_emplace(*key, shader.get()).first; known->second != shader.get())
                known->second = nullptr;
        }
        entries_.push_back(std::move(shader));
    }
}

const d3dspv_shader& Library::find(const char* name) const {
    if (entries_.empty())
        malformed("the library has no entry point");
    if (!name && entries_.size() != 1)
        misused("the library has {} entry points, so one must be chosen: {}", entries_.size(), list_names());
    if (!name)
        return *entries_[0];
    const auto found = by_name_.find(name);
    if (found == by_name_.end())
        misused("the library has no entry point {}; it has {}", printable(name), list_names());
    if (!found->second)
        misused("several entry points are named {}, so give a mangled name", printable(name));
    return *found->second;
}

std::string Library::list_names() const {
    constexpr size_t most_names = 20;
    std::string text;
    for (size_t i = 0; i < entry_points_.size() && i < most_names; ++i)
        append(text, "{}{}", i ? ", " : "", printable(entry_points_[i].name));
    return entry_points_.size() > most_names ? text + " and more" : text;
}

} // namespace d3dspv::api
