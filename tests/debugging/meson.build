test_suites += {
  'name': 'debugging',
  'sources': files('debug_info_test.cpp', 'fault_buffer_test.cpp'),
  'test_files': meson.current_source_dir(),
  'dependencies': d3dspv_dep,
}
