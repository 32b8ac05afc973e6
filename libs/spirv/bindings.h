#pragma once

#include "d3dspv.h"
#include "spirv/usage.h"

namespace d3dspv::spirv {

/// The automatic bindings: a set for each stage of a pipeline, and in it one binding for each range.
class Bindings {
public:
    Bindings(const vsir::Module& module, const Usage& usage);

    const d3dspv_binding& of(vsir::ResourceId resource) const { return list_[places_[resource].resource]; }
    const d3dspv_binding& of_counter(vsir::ResourceId resource) const { return list_[places_[resource].counter]; }
    std::vector<d3dspv_binding> take_list() { return std::move(list_); }

private:
    struct Places {
        uint32_t resource;
        uint32_t counter;
    };

    uint32_t add(const vsir::Resource& resource, uint32_t flags);

    uint32_t set_;
    std::vector<d3dspv_binding> list_;
    std::vector<uint32_t> heap_places_;
    IdVector<vsir::ResourceId, Places> places_;
};

} // namespace d3dspv::spirv
