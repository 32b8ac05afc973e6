if has_bench
  failing_peer = shared_library('failing-peer', 'failing_peer.c')
  test_suites += {
    'name': 'bench',
    'sources': files('bench_test.cpp', 'growth_test.cpp'),
    'dependencies': growth_dep,
    'cpp_args': [
      '-DD3DSPV_BENCH="@0@"'.format(bench.full_path()),
      '-DD3DSPV_GROWTH="@0@"'.format(growth.full_path()),
      '-DD3DSPV_RACE_LIBRARY="@0@"'.format(race_library.full_path()),
      '-DD3DSPV_FAILING_PEER="@0@"'.format(failing_peer.full_path()),
      '-DD3DSPV_DXIL_SPIRV="@0@"'.format(d3dspv_dxil_spirv.full_path()),
    ],
    'depends': [bench, growth, race_library, failing_peer, d3dspv_dxil_spirv],
  }
endif
