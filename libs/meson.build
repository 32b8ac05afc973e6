sources = []
subdir('base')
subdir('container')
subdir('vsir')
subdir('d3dbc')
subdir('tpf')
subdir('bitcode')
subdir('dxil')
subdir('d3dasm')
subdir('d3dbcasm')
subdir('dxilasm')
subdir('passes')
subdir('spirv')
subdir('api')

public_include = include_directories('../include')
internal_include = include_directories('.')

d3dspv = both_libraries(
  'd3dspv', sources,
  include_directories: [public_include, internal_include],
  dependencies: [fmt_dep, spirv_headers_dep],
  cpp_args: ['-DD3DSPV_BUILDING', '-DD3DSPV_VERSION="@0@"'.format(meson.project_version())],
  gnu_symbol_visibility: 'inlineshidden',
  link_args: export_link_args,
  link_depends: 'exports.map',
  version: meson.project_version(),
  install: true,
)
install_headers('../include/d3dspv.h', '../include/d3dspv_root_signature.h')

d3dspv_dep = declare_dependency(link_with: d3dspv.get_shared_lib(), include_directories: public_include)
d3dspv_static_dep = declare_dependency(link_with: d3dspv.get_static_lib(), include_directories: public_include)
# For the tests of readers and passes.
d3dspv_internal_dep = declare_dependency(
  dependencies: [d3dspv_static_dep, fmt_dep],
  include_directories: internal_include,
)
