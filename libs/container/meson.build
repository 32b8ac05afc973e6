sources = files(
  'checksum.cpp',
  'container.cpp',
  'declaration_order.cpp',
  'root_signature.cpp',
  'root_signature_format.cpp',
  'root_signature_rules.cpp',
  'signature.cpp',
  'subobjects.cpp',
  'writer.cpp',
)
