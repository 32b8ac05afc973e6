test_suites += {'name': 'tpf', 'sources': files('decoder_test.cpp', 'reader_test.cpp', 'walker_test.cpp')}
