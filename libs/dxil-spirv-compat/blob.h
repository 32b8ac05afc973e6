#pragma once

#include "adapter/shader_files.h"
#include "dxil-spirv-compat/call.h"

#include <atomic>
#include <vector>

namespace d3dspv::dxil_spirv {

struct EntryPoint {
    std::string name;
    std::string mangled_name;
    d3dspv_stage stage;
};

/// A subobject in the interface's form, with the list of names that it points to.
struct Subobject {
    dxil_spv_rdat_subobject description;
    std::vector<const char*> names;
};

/// One entry point, for a converter to look at and then compile.
struct Lease {
    const d3dspv_shader* shader;
    /// This is null for an entry point of a library, which stays with its blob.
    Owned<d3dspv_shader> owned;
};

dxil_spv_shader_stage stage_of(d3dspv_stage stage);

} // namespace d3dspv::dxil_spirv

struct dxil_spv_parsed_blob_s {
    dxil_spv_parsed_blob_s(const void* data, size_t size);
    dxil_spv_parsed_blob_s(const dxil_spv_parsed_blob_s&) = delete;
    dxil_spv_parsed_blob_s& operator=(const dxil_spv_parsed_blob_s&) = delete;

    bool is_library() const { return container_ != nullptr; }
    /// Returns the number of entry points if none has that name.
    uint32_t find_entry_point(std::string_view name) const;
    /// Compiling a shader uses it up, which is faster than copying it. Most blobs have one converter, so the first
    /// gets the shader that was parsed with the blob, and each later one gets a newly parsed one.
    d3dspv::dxil_spirv::Lease lease(uint32_t entry_point);

    const std::string bytes;
    const d3dspv_source_info source;
    const d3dspv::adapter::ShaderFiles files;
    std::vector<d3dspv::dxil_spirv::EntryPoint> entry_points;
    std::vector<d3dspv::dxil_spirv::Subobject> subobjects;
    /// This is filled in when it is first asked for.
    std::string listing;

private:
    void read_library(const void* data);

    d3dspv::dxil_spirv::Owned<d3dspv_shader> shader_;
    std::atomic<bool> is_leased_ = false;
    /// The names of a library's subobjects point into this.
    d3dspv::dxil_spirv::Owned<d3dspv_container> container_;
};
