test_suites += {'name': 'container', 'sources': files('container_test.cpp', 'signature_test.cpp')}

# .ci/run gives it the corpus, when there is one.
executable(
  'root-signature-corpus-check', 'corpus_check.cpp',
  dependencies: [runner_dep, d3dspv_dep],
  override_options: test_build_options,
)
