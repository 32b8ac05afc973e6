threads_args = '-DD3DSPV_TESTS_FOLDER="@0@"'.format(meson.project_source_root() / 'tests')

test_suites += {
  'name': 'robustness',
  'sources': files(
    'calls_test.cpp',
    'determinism_test.cpp',
    'faults_test.cpp',
    'heap.cpp',
    'inputs.cpp',
    'limits_test.cpp',
    'memory_test.cpp',
    'merges_test.cpp',
    'names_test.cpp',
    'nesting.cpp',
    'null_test.cpp',
    'stack_test.cpp',
    'threads_test.cpp',
  ),
  'dependencies': declare_dependency(
    dependencies: fuzz_dep,
    link_args: '-Wl,--wrap=malloc,--wrap=realloc,--wrap=free',
  ),
  'cpp_args': threads_args,
}

# For check-threads.
executable(
  'thread-tests', 'threads_test.cpp',
  dependencies: [gtest_deps, d3dspv_static_dep],
  cpp_args: threads_args,
  build_by_default: false,
)
