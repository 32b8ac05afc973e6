gtest_deps = [
  dependency('gtest_main', include_type: 'system'),
  dependency('gmock', include_type: 'system'),
]

test_prefix = get_option('test_prefix')
if test_prefix == ''
  test_spirv_tools_dep = dependency('SPIRV-Tools')
else
  # The run path also selects the prefix's C++ runtime, which its libraries need, and its validation layer.
  test_spirv_tools_dep = declare_dependency(
    compile_args: ['-isystem', test_prefix / 'include'],
    dependencies: cpp.find_library('SPIRV-Tools-shared', dirs: test_prefix / 'lib'),
    link_args: ['-Wl,--allow-shlib-undefined,--disable-new-dtags', '-Wl,-rpath,' + test_prefix / 'lib'],
  )
endif

test_support_args = [
  '-DD3DSPV_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  '-DD3DSPV_BUILD_ROOT="@0@"'.format(meson.project_build_root()),
  '-DD3DSPV_TEST_PREFIX="@0@"'.format(test_prefix),
]
if cpp.has_header_symbol(
  'spirv-tools/libspirv.h', 'spvValidatorOptionsSetAllowOffsetTextureOperand',
  dependencies: test_spirv_tools_dep,
)
  test_support_args += '-DD3DSPV_VALIDATOR_KNOWS_OFFSETS'
endif

# Tests take far longer to optimise than to run.
test_build_options = as_one_unit + 'optimization=0'

test_include = include_directories('..')
test_support = static_library(
  'test-support',
  files(
    'files.cpp',
    'programs.cpp',
    'project_shaders.cpp',
    'settings.cpp',
    'spirv.cpp',
    'stop.cpp',
    'translate.cpp',
  ),
  runner_disassembler,
  include_directories: [test_include, public_include],
  dependencies: [gtest_deps, test_spirv_tools_dep, runner_dep],
  cpp_args: test_support_args,
  override_options: test_build_options,
)
test_support_dep = declare_dependency(
  link_with: test_support,
  include_directories: [test_include, public_include],
  dependencies: [gtest_deps, test_spirv_tools_dep, runner_dep],
)

# This is a library of its own, so that a suite which runs shaders cannot link unless it says so.
test_device_dep = declare_dependency(
  link_with: static_library(
    'test-device', 'test_files.cpp', 'vulkan/run.cpp',
    dependencies: test_support_dep,
    cpp_args: test_support_args,
    override_options: test_build_options,
  ),
  dependencies: test_support_dep,
)
test_file_scanner = files('scan_folder.cpp')
describe_device = executable(
  'describe-device', 'vulkan/describe_device.cpp',
  dependencies: [test_device_dep, d3dspv_dep],
  override_options: test_build_options,
)

test_suites += {'name': 'support', 'sources': files('spirv_test.cpp')}
