// Where the fuzzer starts from: the project's own shaders, in each form.
#pragma once

#include <set>
#include <string>

namespace d3dspv::fuzz {

using Seeds = std::set<std::string>;

Seeds container_seeds();
Seeds d3dbc_seeds();
Seeds dxbc_seeds();
Seeds dxil_seeds();
Seeds assembly_seeds();
Seeds vsir_seeds();
Seeds replay_seeds();

} // namespace d3dspv::fuzz
