sources += files(
  'checksum.cpp',
  'container.cpp',
  'signature.cpp',
  'writer.cpp',
)
