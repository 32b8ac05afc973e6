test_suites += {
  'name': 'd3dbc',
  'sources': files('assembly_test.cpp', 'reader_test.cpp'),
  'test_files': meson.current_source_dir(),
}

# .ci/run gives it the corpus, when there is one.
executable('d3dbc-corpus-check', 'corpus_check.cpp', dependencies: d3dspv_internal_dep)
