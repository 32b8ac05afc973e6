# make.py reads these lists, and copies what the target `bundled` builds.
foreach list, programs : {'suites.txt': bundled_suites, 'helpers.txt': bundled_helpers}
  paths = []
  foreach program : programs
    paths += program.full_path()
  endforeach
  configure_file(input: 'list.txt.in', output: list, configuration: {'paths': '\n'.join(paths)})
endforeach
alias_target('bundled', bundled_suites, bundled_helpers)

# A sanitizer makes the programs too large for a bundle.
if get_option('b_sanitize') == 'none'
  script_suites += {'bundle': meson.current_source_dir() / 'bundle_test.py'}
endif
