// The text form of VSIR, for debugging and for the tests of passes. doc/vsir.md describes it.
#pragma once

#include "vsir/module.h"

#include <string>

namespace d3dspv::vsir {

/// Values and blocks are numbered in the order of the layout, so equal modules give equal text.
std::string print(const Module& module);

/// The result is well formed enough for validate() to judge it.
Module parse(std::string_view text);

/// The control-flow graph in Graphviz's language.
std::string print_graph(const Module& module);

} // namespace d3dspv::vsir
