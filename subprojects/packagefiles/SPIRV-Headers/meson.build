project('SPIRV-Headers', version: '1.4.341.0', license: 'MIT')

spirv_headers_dep = declare_dependency(include_directories: include_directories('include', is_system: true))
