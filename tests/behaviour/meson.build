test_suites += {
  'name': 'behaviour',
  'sources': files(
    'atomic_test.cpp',
    'buffer_test.cpp',
    'float_test.cpp',
    'flow_test.cpp',
    'integer_test.cpp',
    'interface_test.cpp',
    'memory_test.cpp',
    'operations.cpp',
    'pixel_test.cpp',
    'resource_array_test.cpp',
    'shaders.cpp',
    'texture_test.cpp',
    'wave_test.cpp',
  ),
  'dependencies': [d3dspv_dep, dependency('fmt')],
}
