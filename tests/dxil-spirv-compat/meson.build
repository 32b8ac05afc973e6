# This builds only if the header is C, and has the ABI that callers expect.
dxil_spirv_abi = static_library(
  'dxil-spirv-abi', 'abi.c',
  include_directories: dxil_spirv_include,
  override_options: 'c_std=c11',
)

test_suites += {
  'name': 'dxil-spirv-compat',
  'sources': files(
    'binding_test.cpp',
    'blob_test.cpp',
    'caller.cpp',
    'failure_test.cpp',
    'files_test.cpp',
    'listing.cpp',
    'option_test.cpp',
    'quirk_test.cpp',
    'run.cpp',
    'symbol_test.cpp',
    'varying_test.cpp',
    'vendor_test.cpp',
  ),
  'runs_shaders': true,
  'dependencies': [
    d3dspv_dep,
    dependency('threads'),
    declare_dependency(link_with: d3dspv_dxil_spirv, include_directories: dxil_spirv_include),
  ],
  'cpp_args': '-DD3DSPV_ADAPTER="@0@"'.format(d3dspv_dxil_spirv.full_path()),
  'depends': [d3dspv_dxil_spirv],
}
