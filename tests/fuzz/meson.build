fuzz_dep = declare_dependency(
  link_with: static_library(
    'fuzz', 'checks.cpp', 'mutator.cpp', 'parts.cpp', 'records.cpp', 'seeds.cpp',
    dependencies: [test_support_dep, d3dspv_internal_dep],
    # The fuzzer spends its time in the mutator too.
    override_options: get_option('fuzz') ? [] : test_build_options,
  ),
  dependencies: d3dspv_internal_dep,
)

test_suites += {'name': 'fuzz', 'sources': files('targets_test.cpp'), 'dependencies': fuzz_dep}

# Without libFuzzer it cannot be linked, but the linter still needs to know how it is compiled.
executable(
  'd3dspv-fuzz', 'main.cpp',
  dependencies: [test_support_dep, fuzz_dep],
  # libFuzzer puts the C++ library first, where a shared ASan would have to be.
  link_args: ['-fsanitize=fuzzer', '-static-libsan'],
  build_by_default: get_option('fuzz'),
)
