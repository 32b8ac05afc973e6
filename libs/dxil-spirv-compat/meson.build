dxil_spirv_include = include_directories('include')

# The static library and the shared one each hold their own copy of d3dspv, of which they see only the public functions.
dxil_spirv_static = static_library(
  'd3dspv-dxil-spirv',
  files(
    'bindings.cpp',
    'blob.cpp',
    'blob_functions.cpp',
    'call.cpp',
    'converter_results.cpp',
    'converter_setup.cpp',
    'options.cpp',
    'remappers.cpp',
    'target.cpp',
    'translate.cpp',
    'varyings.cpp',
  ),
  adapter_sources,
  objects: objects,
  include_directories: [public_include, internal_include, dxil_spirv_include],
  gnu_symbol_visibility: 'inlineshidden',
  override_options: as_one_unit,
  build_by_default: not meson.is_subproject(),
  install: not meson.is_subproject(),
)

# vkd3d-proton takes this variable from its subproject "dxil-spirv".
dxil_spirv_dep = declare_dependency(link_with: dxil_spirv_static, include_directories: dxil_spirv_include)

if not meson.is_subproject()
  d3dspv_dxil_spirv = shared_library(
    'd3dspv-dxil-spirv',
    link_whole: dxil_spirv_static,
    link_language: 'cpp',
    link_args: cpp.get_supported_link_arguments('-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'),
    link_depends: 'exports.map',
    install: true,
  )
  install_subdir('include', install_dir: get_option('includedir') / 'd3dspv-dxil-spirv', strip_directory: true)
endif
