sources += files(
  'constant_table.cpp',
  'decoder.cpp',
  'encoder.cpp',
  'instruction.cpp',
  'version.cpp',
)
