// Finds the files to translate from the names on the command line.
#pragma once

#include "options.h"

namespace d3dspv::compiler {

struct Input {
    std::filesystem::path file;
    /// The path of its outputs below --output-dir, without their extension. It keeps the input's own
    /// extension only if another input differs in nothing else.
    std::filesystem::path stem;
    /// Whether it was found in a folder, where files that are not bytecode are skipped.
    bool may_be_skipped;
};

/// Returns the inputs in the order given, with the files of a folder sorted by name.
std::vector<Input> find_inputs(const Options& options);

/// Groups the inputs whose outputs could have the same name, so that which one gets it does not depend on timing.
std::vector<std::vector<Input>> group_rivals(const std::vector<Input>& inputs);

/// Checks a file's first bytes, not its name. Returns true if it cannot be read, so that the error is reported.
bool may_hold_bytecode(const std::filesystem::path& file);

} // namespace d3dspv::compiler
