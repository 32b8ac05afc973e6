sources += files(
  'decoder.cpp',
  'instruction.cpp',
)
