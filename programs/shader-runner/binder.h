#pragma once

#include "shader-runner/test.h"

namespace d3dspv::runner {

/// Adds a test's views to the resources of a run, and afterwards copies back those that shaders may write.
class Binder {
public:
    Binder(std::vector<HostBuffer>& buffers, Resources& resources, bool has_64_bit_texels)
        : buffers_(buffers), resources_(resources), has_64_bit_texels_(has_64_bit_texels) {}

    /// Adds a view. The resources of an array take consecutive slots, from its register or its heap index.
    void add(const View& view);

    static Slot slot_of(const View& view, uint32_t element);
    static Slot counter_of(const View& view, uint32_t element);

    void copy_back();

private:
    std::vector<HostBuffer>& buffers_;
    Resources& resources_;
    bool has_64_bit_texels_;
    std::vector<View> written_;
};

} // namespace d3dspv::runner
