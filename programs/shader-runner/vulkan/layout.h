// Derives descriptors and a layout from the modules' reflection, for a run that does not give them.
#pragma once

#include "shader-runner/translation.h"
#include "shader-runner/vulkan/work.h"

namespace d3dspv::runner {

/// Puts each resource at the automatic binding of its register.
std::map<Place, Descriptor> reflect_descriptors(const std::vector<Module>& modules, const Resources& resources);

/// Lists the modules' bindings. An unbounded binding is made long enough for its descriptors.
std::vector<LayoutBinding> reflect_layout(const std::vector<Module>& modules,
                                          const std::map<Place, Descriptor>& descriptors);

} // namespace d3dspv::runner
