// From the names on the command line to the files to translate.
#pragma once

#include "options.h"

namespace d3dspv::compiler {

struct Input {
    std::filesystem::path file;
    /// Its outputs' path below --output-dir, less their extension.
    std::filesystem::path stem;
    /// It was found in a folder, where what is not bytecode is passed over.
    bool may_be_skipped;
};

/// In the order given, and a folder's files by name.
std::vector<Input> find_inputs(const Options& options);

/// Puts together the inputs whose outputs could have one name, so that which of them gets it does not depend on timing.
std::vector<std::vector<Input>> group_rivals(const std::vector<Input>& inputs);

/// By its first bytes, as the name says nothing. True if it cannot be read, so that this gets reported.
bool may_hold_bytecode(const std::filesystem::path& file);

} // namespace d3dspv::compiler
