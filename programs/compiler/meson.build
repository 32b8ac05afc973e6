json_dep = dependency('nlohmann_json', include_type: 'system')
spirv_tools_dep = dependency('SPIRV-Tools', required: get_option('spirv_tools'))

compiler_sources = files(
  'binding_map.cpp',
  'call.cpp',
  'command_line.cpp',
  'files.cpp',
  'formats.cpp',
  'json_reader.cpp',
  'library.cpp',
  'library_reflection.cpp',
  'main.cpp',
  'option_values.cpp',
  'reflection.cpp',
  'refusal.cpp',
  'root_reflection.cpp',
  'translate.cpp',
)
# All but the jobs of SPIRV-Tools, so that the tests can link it without them too.
compiler_library = static_library(
  'compiler', compiler_sources,
  include_directories: public_include,
  dependencies: [dependency('CLI11', include_type: 'system'), json_dep, fmt_dep, dependency('threads')],
  cpp_args: '-DFMT_HEADER_ONLY',
  override_options: program_build_options,
)
compiler_spirv_tools_absent = files('spirv_tools_absent.cpp')

# Build systems start the compiler once a shader, and loading shared libraries takes longer than most shaders do.
compiler_link_args = []
if get_option('b_sanitize') == 'none'
  compiler_link_args = cpp.get_supported_link_arguments('-static-libstdc++', '-static-libgcc')
endif

compiler = executable(
  'd3dspv-compiler', spirv_tools_dep.found() ? 'spirv_tools.cpp' : compiler_spirv_tools_absent,
  link_whole: compiler_library,
  dependencies: [d3dspv_static_dep, fmt_dep, spirv_tools_dep],
  cpp_args: '-DFMT_HEADER_ONLY',
  link_args: compiler_link_args,
  override_options: program_build_options,
  install: true,
)
