#pragma once

#include "passes/interpreter.h"
#include "passes/pipeline.h"

namespace d3dspv::test {

/// Parses and validates, after a header for a bound compute shader of 8 lanes whose binding d0 is a raw UAV.
vsir::Module parse_body(std::string_view text, std::string_view form = "unstructured");
/// Validates, and prints what follows that header.
std::string print_body(const vsir::Module& module);

size_t count_of(const vsir::Module& module, vsir::Op op);

/// Runs the whole pipeline, validating after each pass.
vsir::Module structured(vsir::Module module, passes::Options options = {});

/// Adds the edges that keep exits inside the loops that they were written in. The reconvergence contract applies to
/// the graph that has them.
vsir::Module with_held_exits(vsir::Module module);

void expect_valid_spirv(const vsir::Module& structured_module);

enum class Spirv { validated, written };

/// Under each combination of the options, the module must give these results and valid SPIR-V.
void expect_results(const vsir::Module& module, const Results& expected, Spirv spirv = Spirv::validated);
/// Likewise on the device, for results that are the same whether the group is one wave or two waves of 4 lanes.
void expect_results_on_device(const vsir::Module& module, const Results& expected);
/// Likewise, for the results that the reconvergence contract gives with the device's wave size.
void expect_contract_on_device(const vsir::Module& module);

} // namespace d3dspv::test
