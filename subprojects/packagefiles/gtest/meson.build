project('gtest', 'cpp', version: '1.17.0', license: 'BSD-3-Clause', default_options: ['warning_level=0', 'werror=false'])

headers = include_directories('googletest/include', 'googlemock/include', is_system: true)
threads_dep = dependency('threads')

library = static_library(
  'gtest', 'googletest/src/gtest-all.cc', 'googlemock/src/gmock-all.cc', 'googletest/src/gtest_main.cc',
  include_directories: [headers, include_directories('googletest', 'googlemock')],
  dependencies: threads_dep,
)

gtest_main_dep = declare_dependency(link_with: library, include_directories: headers, dependencies: threads_dep)
gmock_dep = gtest_main_dep
