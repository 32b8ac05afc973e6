driver_cost_deps = [fmt_dep, spirv_headers_dep, vulkan_deps]
foreach name : ['CLI11', 'nlohmann_json']
  driver_cost_deps += dependency(name, include_type: 'system')
endforeach

driver_cost = executable(
  'd3dspv-driver-cost', 'driver.cpp', 'interface.cpp', 'main.cpp', 'pipeline.cpp', 'report.cpp',
  include_directories: include_directories('..'),
  dependencies: driver_cost_deps,
  cpp_args: '-DFMT_HEADER_ONLY',
  # Nearly all the time is spent in the driver, so this is not optimised.
  override_options: as_one_unit + 'optimization=0',
)
