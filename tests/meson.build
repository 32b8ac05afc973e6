# Each folder appends its suites, which become one GoogleTest program each:
#   test_suites += {'name': 'vsir', 'sources': files('builder_test.cpp')}
# Optional keys: 'dependencies' in place of d3dspv_internal_dep, 'cpp_args', and 'depends' for programs that it runs.
# With the key 'test_files', every *.test file in or below that folder is run too, and 'sources' may be left out:
#   test_suites += {'name': 'semantics', 'test_files': meson.current_source_dir()}
# A suite that runs shaders without test files has 'runs_shaders': true. Both kinds go into the bundle for other
# devices, with all that they name in 'depends'.
test_suites = []
# A suite may instead be a script for Python's unittest, which finds the build folder in BUILD_DIR.
script_suites = {}
subdir('support')
subdir('container')
subdir('d3dasm')
subdir('tpf')
subdir('bitcode')
subdir('vsir')
subdir('passes')
subdir('api')
subdir('behaviour')
subdir('runner')
subdir('fuzz')
subdir('semantics')
subdir('bindings')
subdir('debugging')
subdir('vendor')
subdir('d3dbc')
subdir('robustness')
subdir('project')
if get_option('compiler')
  subdir('cli')
  # The manual's commands use SPIRV-Tools.
  if spirv_tools_dep.found()
    subdir('pages')
  endif
  subdir('packaging')
  subdir('bench')
endif
if has_vkd3d_compat
  subdir('vkd3d-compat')
endif
subdir('dxil-spirv-compat')
if has_driver_cost
  subdir('driver-cost')
endif

test_timeout = 900
ctest_commands = []
bundled_suites = []
bundled_helpers = [describe_device]
foreach suite : test_suites
  suite_sources = suite.get('sources', [])
  suite_args = [suite.get('cpp_args', [])]
  if 'test_files' in suite
    suite_sources += test_file_scanner
    suite_args += '-DD3DSPV_TEST_FILES="@0@"'.format(suite['test_files'])
  endif
  runs_shaders = suite.get('runs_shaders', 'test_files' in suite)
  program = executable(
    suite['name'] + '-tests', suite_sources,
    dependencies: [runs_shaders ? test_device_dep : test_support_dep, suite.get('dependencies', d3dspv_internal_dep)],
    cpp_args: suite_args,
    override_options: test_build_options,
  )
  if runs_shaders
    bundled_suites += program
    bundled_helpers += suite.get('depends', [])
  endif
  test(suite['name'], program, depends: suite.get('depends', []), timeout: test_timeout)
  ctest_commands += [
    'add_test(@0@ [==[@1@]==])'.format(suite['name'], program.full_path()),
    'set_tests_properties(@0@ PROPERTIES TIMEOUT @1@)'.format(suite['name'], test_timeout),
  ]
endforeach

subdir('bundle')

python = find_program('python3')
foreach name, script : script_suites
  test(name, python, args: ['-B', script, '-v'], env: {'BUILD_DIR': meson.project_build_root()}, timeout: test_timeout)
  ctest_commands += [
    'add_test(@0@ [==[@1@]==] -B [==[@2@]==] -v)'.format(name, python.full_path(), script),
    'set_tests_properties(@0@ PROPERTIES TIMEOUT @1@ ENVIRONMENT [==[BUILD_DIR=@2@]==])'.format(
      name, test_timeout, meson.project_build_root(),
    ),
  ]
endforeach
