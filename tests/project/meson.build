script_suites += {
  'abi': meson.current_source_dir() / 'abi_test.py',
  'layers': meson.current_source_dir() / 'layers_test.py',
  'manual': meson.current_source_dir() / 'manual_test.py',
  'source-hash': meson.current_source_dir() / 'source_hash_test.py',
}
