# .ci/run gives it the corpus, when there is one.
executable('d3dbc-corpus-check', 'corpus_check.cpp', dependencies: d3dspv_internal_dep)
