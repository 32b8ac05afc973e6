#include "shader-runner/binder.h"

#include "shader-runner/errors.h"
#include "shader-runner/host_buffers.h"

#include <fmt/core.h>

namespace d3dspv::runner {

Slot Binder::slot_of(const View& view, uint32_t element) {
    const Slot::Kind heap = view.is_sampler() ? Slot::sampler_heap : Slot::resource_heap;
    return {view.is_in_heap ? heap : Slot::letter_of(view.kind->register_class), view.index + element, view.space};
}

Slot Binder::counter_of(const View& view, uint32_t element) {
    return {view.is_in_heap ? Slot::heap_counter : Slot::counter, view.index + element, view.space};
}

void Binder::add(const View& view) {
    for (uint32_t element = 0; element < view.count; ++element) {
        const Slot slot = slot_of(view, element);
        if (!resources_.emplace(slot, to_resource(view, buffers_, element, has_64_bit_texels_)).second) {
            throw Failure(view.is_in_heap ? fmt::format("two resources have heap index {}", slot.index)
                                          : fmt::format("two resources have register {}{} of space {}",
                                                        "tubs"[view.kind->register_class], slot.index, slot.space));
        }
        if (view.has_counter) {
            Words& counters = buffers_[view.buffer].counters;
            counters.resize(view.count);
            resources_[counter_of(view, element)] = Buffer{{counters[element]}};
        }
    }
    if (view.kind->register_class == D3DSPV_REGISTER_UAV)
        written_.push_back(view);
}

void Binder::copy_back() {
    for (const View& view : written_) {
        HostBuffer& buffer = buffers_[view.buffer];
        for (uint32_t element = 0; element < view.count; ++element) {
            runner::copy_back(words_of(resources_.at(slot_of(view, element))), buffer.elements[element]);
            if (view.has_counter)
                buffer.counters[element] = words_of(resources_.at(counter_of(view, element)))[0];
        }
    }
}

} // namespace d3dspv::runner
