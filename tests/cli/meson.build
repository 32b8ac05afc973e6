compiler_without_spirv_tools = executable(
  'compiler-without-spirv-tools', compiler_system, compiler_spirv_tools_absent,
  link_with: compiler_library,
  dependencies: d3dspv_static_dep,
)

test_suites += {
  'name': 'cli',
  'sources': files(
    'assembly_test.cpp',
    'batch_test.cpp',
    'binding_test.cpp',
    'debugging_test.cpp',
    'file_test.cpp',
    'info_test.cpp',
    'name_test.cpp',
    'option_test.cpp',
    'target_test.cpp',
    'terminal_test.cpp',
  ),
  'dependencies': [d3dspv_static_dep, json_dep],
  'cpp_args': [
    '-DD3DSPV_COMPILER="@0@"'.format(compiler.full_path()),
    '-DD3DSPV_COMPILER_HAS_SPIRV_TOOLS=@0@'.format(spirv_tools_dep.found()),
    '-DD3DSPV_COMPILER_WITHOUT_SPIRV_TOOLS="@0@"'.format(compiler_without_spirv_tools.full_path()),
  ],
  'depends': [compiler, compiler_without_spirv_tools],
}
