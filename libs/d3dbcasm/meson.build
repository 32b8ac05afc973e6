sources = files(
  'assembler.cpp',
  'disassembler.cpp',
  'parse_instruction.cpp',
  'parse_operand.cpp',
  'syntax.cpp',
)
