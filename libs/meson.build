public_include = include_directories('../include')
internal_include = include_directories('.')

library_args = ['-DD3DSPV_VERSION="@0@"'.format(meson.project_version())]
# The loops here run a few times each, and a wide load of fields that were just stored one by one stalls the processor.
library_args += cpp.get_supported_arguments('-fno-tree-vectorize', '-fno-tree-slp-vectorize')
if get_option('fuzz')
  # Tracing comparisons slows every test, and is of no use to our mutators.
  library_args += ['-fsanitize=fuzzer-no-link', '-fno-sanitize-coverage=trace-cmp']
endif

# GCC's usual limits stop it from inlining long before the end of a whole folder. Raising them saves 2% to 4% of the
# time, so it is done for the folders that every translation runs through, and the others stay small.
hot_folders = ['vsir', 'd3dbc', 'tpf', 'bitcode', 'dxil', 'passes', 'spirv']
hot_args = cpp.get_id() == 'gcc' ? ['--param=inline-unit-growth=200', '--param=max-inline-insns-auto=60'] : []

# Each folder lists its `sources`. Compiling them as one unit also lets the compiler inline across them.
objects = []
hashed_folders = [meson.project_source_root() / 'include']
foreach folder : [
  'base', 'container', 'vsir', 'd3dbc', 'tpf', 'bitcode', 'dxil', 'd3dasm', 'd3dbcasm', 'dxilasm', 'vendor', 'passes',
  'spirv', 'api',
]
  subdir(folder)
  hashed_folders += meson.current_source_dir() / folder
  objects += static_library(
    folder, sources,
    include_directories: [public_include, internal_include],
    dependencies: [fmt_dep, spirv_headers_dep],
    cpp_args: library_args + (folder in hot_folders ? hot_args : []),
    gnu_symbol_visibility: 'inlineshidden',
    override_options: as_one_unit,
    build_by_default: false,
  ).extract_all_objects(recursive: false)
endforeach

# The hash changes with every edit, so it is a unit of its own, which compiles in no time.
source_hash = custom_target(
  output: 'source_hash.cpp',
  depfile: 'source_hash.d',
  command: [find_program('python3'), '-B', files('api/hash_sources.py'), '@OUTPUT@', '@DEPFILE@', hashed_folders],
)
objects += static_library(
  'source-hash', source_hash,
  include_directories: internal_include,
  gnu_symbol_visibility: 'inlineshidden',
  build_by_default: false,
).extract_all_objects(recursive: false)

d3dspv = both_libraries(
  'd3dspv',
  objects: objects,
  link_language: 'cpp',
  link_args: export_link_args,
  link_depends: 'exports.map',
  version: meson.project_version(),
  build_by_default: not meson.is_subproject(),
  install: not meson.is_subproject(),
)

d3dspv_dep = declare_dependency(link_with: d3dspv.get_shared_lib(), include_directories: public_include)
d3dspv_static_dep = declare_dependency(link_with: d3dspv.get_static_lib(), include_directories: public_include)
# For the tests of readers and passes.
d3dspv_internal_dep = declare_dependency(
  dependencies: [d3dspv_static_dep, fmt_dep],
  include_directories: internal_include,
)
