// The text form of VSIR, for debugging and for the tests of passes. doc/vsir.md describes it.
#pragma once

#include "vsir/module.h"

#include <string>

namespace d3dspv::vsir {

/// Prints a module. Values and blocks are numbered in layout order, so equal modules give equal text.
std::string print(const Module& module);

/// Parses a module, and checks only as much as validate() needs in order to run safely.
Module parse(std::string_view text);

/// Prints the control-flow graph in Graphviz's language.
std::string print_graph(const Module& module);

} // namespace d3dspv::vsir
