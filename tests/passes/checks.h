#pragma once

#include "passes/interpreter.h"
#include "passes/pipeline.h"

namespace d3dspv::test {

/// Parses and validates the text as the body of a bound compute shader. It has 8 threads, and d0 is a raw UAV.
vsir::Module parse_body(std::string_view text, std::string_view form = "unstructured");
/// Validates the module, and prints it without the lines that parse_body() adds.
std::string print_body(const vsir::Module& module);

size_t count_of(const vsir::Module& module, vsir::Op op);

/// Runs the whole pipeline, validating after each pass.
vsir::Module structured(vsir::Module module, passes::Options options = {});

/// Adds the edges that keep exits inside the loops that they were written in. The reconvergence contract applies to
/// the graph that has them.
vsir::Module with_held_exits(vsir::Module module);

void expect_valid_spirv(const vsir::Module& structured_module);

enum class Spirv { validated, written };

/// Checks that the module gives these results and valid SPIR-V, with each combination of the two extents.
void expect_results(const vsir::Module& module, const Results& expected, Spirv spirv = Spirv::validated);
/// Checks the results on the device. They must be the same for one wave of 8 lanes and for two waves of 4.
void expect_results_on_device(const vsir::Module& module, const Results& expected);
/// Checks that the device gives the results that the reconvergence contract gives for its wave size.
void expect_contract_on_device(const vsir::Module& module);

} // namespace d3dspv::test
