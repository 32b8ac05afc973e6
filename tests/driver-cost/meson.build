test_suites += {
  'name': 'driver-cost',
  'sources': files('program_test.cpp'),
  'dependencies': d3dspv_dep,
  'cpp_args': '-DD3DSPV_DRIVER_COST="@0@"'.format(driver_cost.full_path()),
  'depends': driver_cost,
}
