test_suites += {
  'name': 'passes',
  'sources': files(
    'allocate_temps_test.cpp',
    'eliminate_phis_test.cpp',
    'graphs.cpp',
    'instruction_passes_test.cpp',
    'interpreter.cpp',
    'limits_test.cpp',
    'lower_switches_test.cpp',
    'materialise_test.cpp',
    'programs.cpp',
    'random_graphs_test.cpp',
    'shapes_test.cpp',
    'structurise_test.cpp',
    'value_range_test.cpp',
    # Last in the unit, as it brings in the runner's Module, which would hide VSIR's.
    'checks.cpp',
  ),
  'runs_shaders': true,
  'dependencies': [d3dspv_internal_dep, spirv_headers_dep, dependency('threads')],
}
