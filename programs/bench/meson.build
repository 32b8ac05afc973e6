race_library = shared_library('d3dspv-race', 'race.c', dependencies: d3dspv_dep)

# These programs count memory with a function of the GNU C library.
has_bench = cpp.has_function('malloc_usable_size')
if not has_bench
  subdir_done()
endif

bench_dep = declare_dependency(
  dependencies: [d3dspv_static_dep, fmt_dep, dependency('CLI11', include_type: 'system'), dependency('dl'), dependency('threads')],
  # The last two folders declare the interfaces of vkd3d and dxil-spirv.
  include_directories: [include_directories('..'), internal_include, dxil_spirv_include],
  compile_args: '-DFMT_HEADER_ONLY',
)
bench_library = static_library(
  'bench', 'allocations.cpp', 'chart.cpp', 'measure.cpp', 'modules.cpp', 'proton_peer.cpp', 'remapper.cpp', 'report.cpp',
  'shaders.cpp', 'summary.cpp', 'translators.cpp',
  dependencies: bench_dep,
  override_options: program_build_options,
)
# Nothing in these two files is timed.
bench = executable(
  'd3dspv-bench', 'main.cpp',
  link_with: bench_library, dependencies: bench_dep, override_options: 'optimization=0',
)
growth_dep = declare_dependency(
  link_with: static_library(
    'shapes', 'dxbc_shapes.cpp', 'dxil_shapes.cpp', 'graph_shapes.cpp', 'shapes.cpp',
    # The fuzzer's writers of containers and bitcode.
    '../../tests/fuzz/parts.cpp', '../../tests/fuzz/records.cpp',
    dependencies: [bench_dep, d3dspv_internal_dep],
    include_directories: '../../tests',
    override_options: program_build_options,
  ),
  dependencies: d3dspv_static_dep,
  include_directories: '..',
)
growth = executable(
  'd3dspv-growth', 'growth.cpp',
  link_with: bench_library, dependencies: [bench_dep, growth_dep], override_options: 'optimization=0',
)
