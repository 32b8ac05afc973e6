sources = files(
  'error.cpp',
  'text.cpp',
)
