test_suites += {
  'name': 'passes',
  'sources': files(
    'checks.cpp',
    'graphs.cpp',
    'interpreter.cpp',
    'programs.cpp',
    'random_graphs_test.cpp',
  ),
  'dependencies': [d3dspv_internal_dep, spirv_headers_dep],
}
