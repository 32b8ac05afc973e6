json_dep = dependency('nlohmann_json', include_type: 'system')
spirv_tools_dep = dependency('SPIRV-Tools', required: get_option('spirv_tools'))

compiler_sources = files(
  'api.cpp',
  'batch.cpp',
  'binding_map.cpp',
  'call.cpp',
  'chain.cpp',
  'claims.cpp',
  'command_line.cpp',
  'console.cpp',
  'device_profile.cpp',
  'files.cpp',
  'formats.cpp',
  'help.cpp',
  'inputs.cpp',
  'interrupts.cpp',
  'json_reader.cpp',
  'library_reflection.cpp',
  'main.cpp',
  'option_values.cpp',
  'options.cpp',
  'producer.cpp',
  'reflection.cpp',
  'refusal.cpp',
  'root_reflection.cpp',
  'summary.cpp',
  'translate.cpp',
)
# This library omits what depends on the system or on SPIRV-Tools, so the tests can also link it without SPIRV-Tools.
compiler_library = static_library(
  'compiler', compiler_sources,
  include_directories: [public_include, include_directories('..')],
  dependencies: [dependency('CLI11', include_type: 'system'), json_dep, fmt_dep, dependency('threads')],
  cpp_args: '-DFMT_HEADER_ONLY',
  override_options: program_build_options,
)
compiler_spirv_tools_absent = files('spirv_tools_absent.cpp')
compiler_system = files(is_windows ? 'system_windows.cpp' : 'system_posix.cpp')

# Build systems start the compiler once per shader, and loading shared libraries takes longer than most translations.
compiler_link_args = []
if get_option('b_sanitize') == 'none'
  compiler_link_args = cpp.get_supported_link_arguments('-static-libstdc++', '-static-libgcc')
endif

compiler = executable(
  'd3dspv-compiler', compiler_system, spirv_tools_dep.found() ? 'spirv_tools.cpp' : compiler_spirv_tools_absent,
  link_with: compiler_library,
  dependencies: [d3dspv_static_dep, fmt_dep, spirv_tools_dep],
  cpp_args: '-DFMT_HEADER_ONLY',
  link_args: [compiler_link_args, is_windows ? '-municode' : []],
  override_options: program_build_options,
  install: true,
)
installed_programs += compiler
