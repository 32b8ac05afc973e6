adapter_spirv_tools_dep = dependency('SPIRV-Tools', required: get_option('spirv_tools'))

# The adapter contains its own copy of d3dspv, so that there is one file to preload. It uses only the public API.
d3dspv_vkd3d = shared_library(
  'd3dspv-vkd3d',
  files(
    'bindings.cpp',
    'call.cpp',
    'compile.cpp',
    'containers.cpp',
    'listing.cpp',
    'parameters.cpp',
    'real_library.cpp',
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
  include_directories: internal_include,
  dependencies: [d3dspv_static_dep, dependency('dl'), adapter_spirv_tools_dep],
  cpp_args: '-DD3DSPV_VERSION="@0@"'.format(meson.project_version()),
  gnu_symbol_visibility: 'inlineshidden',
  link_args: ['-Wl,--version-script=' + meson.current_source_dir() / 'exports.map', '-Wl,-Bsymbolic-functions'],
  link_depends: 'exports.map',
  override_options: as_one_unit,
  install: true,
)
