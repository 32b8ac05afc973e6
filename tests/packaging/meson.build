# A plain client cannot link to a library that needs a sanitizer's runtime.
# source_test.py and windows_test.py build the library again, so only .ci/run has them.
if get_option('b_sanitize') == 'none'
  script_suites += {'install': meson.current_source_dir() / 'install_test.py'}
endif
