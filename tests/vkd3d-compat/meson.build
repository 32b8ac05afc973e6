stand_in_map = meson.project_source_root() / 'libs/vkd3d-compat/exports.map'
stand_in = shared_library(
  'vkd3d-shader', 'stand_in.cpp',
  include_directories: internal_include,
  link_args: '-Wl,--version-script=' + stand_in_map,
  soversion: 1,
)
stand_in_client = executable('vkd3d-client', 'client.cpp', include_directories: internal_include, link_with: stand_in)

test_suites += {
  'name': 'vkd3d-compat',
  'sources': files(
    'compile_test.cpp', 'demo_test.cpp', 'process_test.cpp', 'range_index_test.cpp', 'request.cpp', 'scan_test.cpp',
  ),
  'test_files': meson.current_source_dir(),
  'dependencies': [
    d3dspv_dep,
    dependency('dl'),
    declare_dependency(link_with: d3dspv_vkd3d, include_directories: internal_include),
  ],
  'cpp_args': [
    '-DD3DSPV_ADAPTER="@0@"'.format(d3dspv_vkd3d.full_path()),
    '-DD3DSPV_HAS_SPIRV_TEXT=@0@'.format(adapter_spirv_tools_dep.found()),
    '-DD3DSPV_STAND_IN="@0@"'.format(stand_in.full_path()),
    '-DD3DSPV_CLIENT="@0@"'.format(stand_in_client.full_path()),
  ],
  'depends': [stand_in_client, stand_in, d3dspv_vkd3d],
}
