test_suites += {'name': 'container', 'sources': files('container_test.cpp', 'signature_test.cpp')}
