sources = files(
  'bit_reader.cpp',
  'stream.cpp',
)
