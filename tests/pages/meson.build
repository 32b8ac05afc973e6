test_suites += {
  'name': 'pages',
  'sources': files('pages_test.cpp'),
  'dependencies': [d3dspv_dep, test_device_dep],
  'cpp_args': [
    '-DD3DSPV_COMPILER="@0@"'.format(compiler.full_path()),
    '-DD3DSPV_SHADER_RUNNER="@0@"'.format(shader_runner.full_path()),
  ],
  'depends': [compiler, shader_runner],
}
