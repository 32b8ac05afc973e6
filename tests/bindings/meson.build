test_suites += {
  'name': 'bindings',
  'sources': files('example_test.cpp', 'long_map_test.cpp', 'mapping_test.cpp'),
  'test_files': meson.current_source_dir(),
  'dependencies': d3dspv_dep,
  'cpp_args': '-DD3DSPV_EXAMPLE="@0@"'.format(bindless.full_path()),
  'depends': bindless,
}
