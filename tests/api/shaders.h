// Inputs for the tests of the API.
#pragma once

#include "support/translate.h"

#include <gmock/gmock.h>

namespace d3dspv::test {

Source behaviour_shader(const std::string& file);

/// The same shader as a DXIL container and as a DXBC container, both named "shader".
std::vector<Source> both_containers(const std::string& name);

/// Every shader of the behaviour tests, in a fixed order.
std::vector<Source> all_behaviour_shaders();

/// Checks the result, that there is no module, and that the message is whole lines under the source's name.
std::string refusal_of(const Source& source, d3dspv_result expected, const Options& options = {});

} // namespace d3dspv::test
