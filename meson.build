project(
  'd3dspv', 'c', 'cpp',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['buildtype=release', 'c_std=c99', 'cpp_std=c++20', 'warning_level=3'],
)

cpp = meson.get_compiler('cpp')
add_project_arguments(
  cpp.get_supported_arguments('-Wconversion', '-Wshadow', '-Wno-sign-conversion', '-Wno-missing-field-initializers'),
  language: 'cpp',
)
is_windows = host_machine.system() == 'windows'
if is_windows
  # A whole unit has more sections than a plain object file can count.
  add_project_arguments(cpp.get_supported_arguments('-Wa,-mbig-obj'), language: 'cpp')
endif

# Headers alone: the library needs only the C and C++ runtimes.
fmt_dep = dependency('fmt').partial_dependency(includes: true, compile_args: true)
spirv_headers_dep = dependency('SPIRV-Headers')

export_link_args = cpp.get_supported_link_arguments(
  '-Wl,--version-script=' + meson.current_source_dir() / 'libs/exports.map',
)

# Most of a build's time goes in parsing the same headers, so a target's files are compiled as one unit. Names that are
# private to a file must therefore differ within its target.
as_one_unit = ['unity=on', 'unity_size=100']
# A program's time goes in the library or the driver, and optimising it further only slows the build.
program_build_options = as_one_unit + (get_option('optimization') in ['2', '3'] ? ['optimization=1'] : [])

subdir('libs')
adapter_sources = files('libs/adapter/shader_files.cpp')
subdir('libs/dxil-spirv-compat')

# A layer takes the library alone, and links it into its own DLL.
if meson.is_subproject()
  d3dspv_dep = d3dspv_static_dep
  meson.override_dependency('d3dspv', d3dspv_dep)
  subdir_done()
endif

# Each appends itself.
installed_programs = []
if get_option('compiler')
  subdir('programs/compiler')
  if not is_windows
    subdir('programs/bench')
  endif
endif

# Preloading and symbol versions need ELF.
has_vkd3d_compat = host_machine.system() not in ['windows', 'cygwin', 'darwin']
if has_vkd3d_compat or is_windows
  subdir('libs/vkd3d-compat')
endif

subdir('programs/shader-runner')
subdir('packaging')

if get_option('tests')
  # RADV is Linux's, and the program is for those who work on the library.
  has_driver_cost = host_machine.system() == 'linux' and get_option('compiler')
  if has_driver_cost
    subdir('programs/driver-cost')
  endif
  subdir('doc/examples')
  subdir('tests')
  # CTest looks for its list at the top of the build folder.
  configure_file(
    input: 'tests/CTestTestfile.cmake.in',
    output: 'CTestTestfile.cmake',
    configuration: {'tests': '\n'.join(ctest_commands)},
  )
endif
