sources = files(
  'blocks.cpp',
  'disassembler.cpp',
  'instructions.cpp',
  'metadata.cpp',
  'symbols.cpp',
)
