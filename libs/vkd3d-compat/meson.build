adapter_spirv_tools_dep = dependency('SPIRV-Tools', required: get_option('spirv_tools'))

# Each form of the adapter contains its own copy of d3dspv, so that it is one file. It uses only the public API.
vkd3d_common = static_library(
  'vkd3d-common',
  files(
    'bindings.cpp',
    'call.cpp',
    'compile.cpp',
    'containers.cpp',
    'listing.cpp',
    'parameters.cpp',
    'request.cpp',
    'root_signatures.cpp',
    'scan.cpp',
    'signatures.cpp',
    'target.cpp',
    'translate.cpp',
    'varyings.cpp',
  ),
  adapter_sources,
  adapter_spirv_tools_dep.found() ? 'spirv_text.cpp' : 'spirv_text_absent.cpp',
  include_directories: [public_include, internal_include],
  dependencies: adapter_spirv_tools_dep,
  cpp_args: '-DD3DSPV_VERSION="@0@"'.format(meson.project_version()),
  gnu_symbol_visibility: 'inlineshidden',
  override_options: as_one_unit,
  build_by_default: false,
)
vkd3d_common_dep = declare_dependency(
  link_whole: vkd3d_common,
  dependencies: [d3dspv_static_dep, adapter_spirv_tools_dep],
  include_directories: internal_include,
)

if not is_windows
  d3dspv_vkd3d = shared_library(
    'd3dspv-vkd3d', 'heap_posix.cpp', 'real_library_posix.cpp',
    dependencies: [vkd3d_common_dep, dependency('dl')],
    gnu_symbol_visibility: 'inlineshidden',
    link_args: ['-Wl,--version-script=' + meson.current_source_dir() / 'exports.map', '-Wl,-Bsymbolic-functions'],
    link_depends: 'exports.map',
    install: true,
  )
  subdir_done()
endif

# This replaces the DLL of the same name.
shared_library(
  'vkd3d-shader', 'heap_windows.cpp', 'real_library_windows.cpp',
  dependencies: vkd3d_common_dep,
  vs_module_defs: 'windows.def',
  soversion: 1,
  install: true,
)

# These three are for a Wine that links vkd3d statically.
shared_library(
  'd3dspv-vkd3d', 'heap_windows.cpp', 'real_library_linked.cpp',
  dependencies: vkd3d_common_dep,
  vs_module_defs: 'wrap/wrapped.def',
  install: true,
)
static_library('d3dspv-vkd3d-wrap', 'wrap/wrappers_windows.c', install: true)
install_data('wrap/d3dspv-vkd3d.wrap', install_dir: get_option('libdir'))
