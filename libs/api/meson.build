sources += files(
  'boundary.cpp',
  'compile.cpp',
  'convert.cpp',
  'd3dspv.cpp',
  'source.cpp',
)
