# What `meson install` adds to the libraries and programs.
install_subdir('../include', install_dir: get_option('includedir'), strip_directory: true)

import('pkgconfig').generate(
  name: 'd3dspv',
  description: 'Translates Direct3D shader bytecode to SPIR-V',
  libraries: ['-L${libdir}', '-ld3dspv'],
  libraries_private: ['-lstdc++', '-lm'],
)

foreach name : ['d3dspvConfig.cmake', 'd3dspvConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: {
      'version': meson.project_version(),
      'libdir': get_option('prefix') / get_option('libdir'),
      'includedir': get_option('prefix') / get_option('includedir'),
      'shared_suffix': {'windows': 'dll.a', 'darwin': 'dylib'}.get(host_machine.system(), 'so'),
    },
    install_dir: get_option('libdir') / 'cmake/d3dspv',
  )
endforeach

# Man pages and completion come from each program's --help, so they cannot fall behind it.
if not is_windows
  foreach program : installed_programs
    install_data(
      'completion.bash',
      rename: program.name(),
      install_dir: get_option('datadir') / 'bash-completion/completions',
    )
    if meson.can_run_host_binaries()
      custom_target(
        output: program.name() + '.1',
        command: [find_program('man_page.py'), program, meson.project_version()],
        capture: true,
        install: true,
        install_dir: get_option('mandir') / 'man1',
      )
    endif
  endforeach
endif
