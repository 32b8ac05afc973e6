test_suites += {
  'name': 'semantics',
  'sources': files('opcode_tables_test.cpp'),
  'test_files': meson.current_source_dir(),
  'dependencies': fuzz_dep,
}
