// What must hold for any input. Each check gives it to the C API, and throws a Finding if a promise is broken.
#pragma once

#include <stdexcept>
#include <string_view>

namespace d3dspv::fuzz {

struct Finding : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Its parts, signatures, subobjects and root signature.
void check_container(std::string_view input);
void check_bytecode(std::string_view input);
void check_assembly(std::string_view input);
void check_vsir(std::string_view input);
void check_replay(std::string_view input);

} // namespace d3dspv::fuzz
