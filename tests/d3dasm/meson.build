test_suites += {
  'name': 'd3dasm',
  'sources': files(
    'api_test.cpp',
    'completeness_test.cpp',
    'dxil_test.cpp',
    'encoding_test.cpp',
    'listing_test.cpp',
    'mistakes_test.cpp',
    'numbers_test.cpp',
    'saved_text_test.cpp',
    'signatures_test.cpp',
  ),
}

# .ci/run gives it the corpus, when there is one.
executable('d3dasm-corpus-check', 'corpus_check.cpp', dependencies: d3dspv_internal_dep)
