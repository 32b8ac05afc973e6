client_compiler = meson.get_compiler('c').cmd_array() + get_option('c_link_args')
if get_option('b_sanitize') != 'none'
  client_compiler += '-fsanitize=' + get_option('b_sanitize')
endif

test_suites += {
  'name': 'pages',
  'sources': files('pages_test.cpp'),
  'dependencies': [d3dspv_dep, test_device_dep],
  'cpp_args': [
    '-DD3DSPV_COMPILER="@0@"'.format(compiler.full_path()),
    '-DD3DSPV_SHADER_RUNNER="@0@"'.format(shader_runner.full_path()),
    '-DD3DSPV_BUILD_ROOT="@0@"'.format(meson.project_build_root()),
    '-DD3DSPV_C_COMPILER="@0@"'.format(' '.join(client_compiler)),
  ],
  'depends': [compiler, shader_runner, bench, growth],
}
