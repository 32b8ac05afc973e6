sources += files(
  'boundary.cpp',
  'compile.cpp',
  'd3dspv.cpp',
  'source.cpp',
)
