sources += files(
  'decoder.cpp',
  'encoder.cpp',
  'instruction.cpp',
)
