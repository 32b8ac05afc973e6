// Runs modules. The device has only the features that they report, so the validation layer also shows a feature that
// was used and not reported.
#pragma once

#include "shader-runner/translation.h"
#include "shader-runner/vulkan/driver.h"
#include "shader-runner/vulkan/work.h"

namespace d3dspv::runner {

/// Each overload updates the resources and attachments with what the shaders wrote.
void run(Driver& driver, const Module& module, Dispatch& state);
/// The modules are in the pipeline's order.
void run(Driver& driver, const std::vector<Module>& modules, Draw& state);
void run(Driver& driver, const std::vector<Module>& modules, Trace& state);

} // namespace d3dspv::runner
