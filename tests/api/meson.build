test_suites += {
  'name': 'api',
  'sources': files(
    'bad_input_test.cpp',
    'chain_test.cpp',
    'entry_point_test.cpp',
    'library_test.cpp',
    'misuse_test.cpp',
    'pipeline_test.cpp',
    'reflection_test.cpp',
    'root_signature_test.cpp',
    'shaders.cpp',
    'target_test.cpp',
    'variant_test.cpp',
  ),
  'dependencies': d3dspv_dep,
  'cpp_args': [
    '-DD3DSPV_EXAMPLE="@0@"'.format(list_bindings.full_path()),
    '-DD3DSPV_SOURCE_HASH="@0@"'.format(source_hash.full_path()),
    '-DD3DSPV_RELEASE="@0@"'.format(meson.project_version()),
    '-DD3DSPV_SHARED_LIBRARY="@0@"'.format(d3dspv.get_shared_lib().full_path()),
  ],
  'depends': list_bindings,
}
