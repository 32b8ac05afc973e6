shared_library('d3dspv-race', 'race.c', dependencies: d3dspv_dep)

# It counts memory with a function of the GNU C library.
if cpp.has_function('malloc_usable_size')
  executable(
    'd3dspv-growth', 'growth.cpp',
    dependencies: [d3dspv_static_dep, dependency('CLI11', include_type: 'system'), fmt_dep],
    cpp_args: '-DFMT_HEADER_ONLY',
    override_options: 'optimization=0',
  )
endif
