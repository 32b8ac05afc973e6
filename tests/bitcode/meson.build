test_suites += {'name': 'bitcode', 'sources': files('stream_test.cpp')}
