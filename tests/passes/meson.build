test_suites += {
  'name': 'passes',
  'sources': files(
    'eliminate_phis_test.cpp',
    'graphs.cpp',
    'interpreter.cpp',
    'limits_test.cpp',
    'materialise_test.cpp',
    'programs.cpp',
    'random_graphs_test.cpp',
    'shapes_test.cpp',
    'temp_pool_test.cpp',
    'value_range_test.cpp',
    # Last in the unit, as it brings in the runner's Module, which would hide VSIR's.
    'checks.cpp',
  ),
  'runs_shaders': true,
  'dependencies': [d3dspv_internal_dep, spirv_headers_dep, dependency('threads')],
}

# This suite runs the files PASS/NAME.vsir. It needs no device.
test_suites += {
  'name': 'pass-files',
  'sources': files('file_options.cpp', 'harness_test.cpp', 'pass_file.cpp', 'pass_files_test.cpp'),
}
