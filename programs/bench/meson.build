shared_library('d3dspv-race', 'race.c', dependencies: d3dspv_dep)
