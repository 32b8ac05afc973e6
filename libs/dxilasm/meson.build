sources = files(
  'blocks.cpp',
  'disassembler.cpp',
  'instructions.cpp',
  'lines.cpp',
  'metadata.cpp',
  'symbols.cpp',
)
