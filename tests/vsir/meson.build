test_suites += {
  'name': 'vsir',
  'sources': files('builder_test.cpp', 'levels_test.cpp', 'text_test.cpp', 'validator_test.cpp'),
}
