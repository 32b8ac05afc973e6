project('nlohmann_json', version: '3.11.2', license: 'MIT')

json_dep = declare_dependency(include_directories: include_directories('include', is_system: true))
