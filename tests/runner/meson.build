test_suites += {
  'name': 'runner',
  'sources': files('mistakes_test.cpp', 'program_test.cpp', 'target_in_c.c', 'target_test.cpp'),
  'test_files': meson.current_source_dir(),
  'dependencies': [d3dspv_dep, dependency('libpng', include_type: 'system')],
  'cpp_args': '-DD3DSPV_SHADER_RUNNER="@0@"'.format(shader_runner.full_path()),
  'depends': shader_runner,
}
