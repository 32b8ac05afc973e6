// Works out from the modules' reflection what a run does not say itself.
#pragma once

#include "shader-runner/translation.h"
#include "shader-runner/vulkan/work.h"

namespace d3dspv::runner {

/// Puts each resource where the automatic bindings have its register.
std::map<Place, Descriptor> reflect_descriptors(const std::vector<Module>& modules, const Resources& resources);

/// An unbounded binding is made long enough for its descriptors.
std::vector<LayoutBinding> reflect_layout(const std::vector<Module>& modules,
                                          const std::map<Place, Descriptor>& descriptors);

} // namespace d3dspv::runner
