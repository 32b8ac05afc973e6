sources += files(
  'decoder.cpp',
  'encoder.cpp',
  'instruction.cpp',
  'slots.cpp',
  'translate_arithmetic.cpp',
  'translate_declarations.cpp',
  'translate_flow.cpp',
  'translate_memory.cpp',
  'translate_operands.cpp',
  'translate_signatures.cpp',
  'translate_textures.cpp',
)
