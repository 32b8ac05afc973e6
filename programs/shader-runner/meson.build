# The tests need the runner.
runner_required = get_option('tests') ? true : get_option('shader_runner')

# If the system has the Vulkan loader but not its headers, the tests take the headers from the wrap.
vulkan_headers_dep = dependency(
  'vulkan',
  fallback: get_option('tests') ? ['Vulkan-Headers', 'vulkan_headers_dep'] : [],
  required: runner_required,
)
vulkan_deps = [vulkan_headers_dep, cpp.find_library('vulkan', required: runner_required)]
runner_deps = vulkan_deps
foreach name : ['fmt', 're2', 'yaml-cpp']
  # The wrap of fmt has only its headers.
  runner_deps += dependency(name, include_type: 'system', required: runner_required, allow_fallback: false)
endforeach
runner_program_deps = []
foreach name : ['CLI11', 'libpng', 'SPIRV-Tools']
  runner_program_deps += dependency(name, include_type: 'system', required: runner_required)
endforeach
foreach needed : runner_deps + runner_program_deps
  if not needed.found()
    subdir_done()
  endif
endforeach

runner_include = include_directories('..')

# This library has everything except the command line, so that the tests run the same code.
runner_library = static_library(
  'shader-runner',
  files(
    'attachments.cpp',
    'binder.cpp',
    'compare.cpp',
    'execute.cpp',
    'faults.cpp',
    'files.cpp',
    'hlsl.cpp',
    'host_buffers.cpp',
    'late_state.cpp',
    'local_layouts.cpp',
    'print.cpp',
    'root_layout.cpp',
    'root_signature.cpp',
    'shaders.cpp',
    'stages.cpp',
    'test.cpp',
    'translation.cpp',
    'values.cpp',
    'vulkan/descriptors.cpp',
    'vulkan/driver.cpp',
    'vulkan/features.cpp',
    'vulkan/formats.cpp',
    'vulkan/images.cpp',
    'vulkan/job.cpp',
    'vulkan/layout.cpp',
    'vulkan/pipelines.cpp',
    'vulkan/run.cpp',
    'vulkan/scenes.cpp',
    'vulkan/sets.cpp',
    'vulkan/shader_tables.cpp',
    'vulkan/tiles.cpp',
    'vulkan/transfers.cpp',
    'yaml/node.cpp',
    'yaml/read_buffers.cpp',
    'yaml/read_options.cpp',
    'yaml/read_rays.cpp',
    'yaml/read_results.cpp',
    'yaml/read_samplers.cpp',
    'yaml/read_scenes.cpp',
    'yaml/read_shaders.cpp',
    'yaml/read_stream_output.cpp',
    'yaml/read_tests.cpp',
    'yaml/read_views.cpp',
    'yaml/read_work.cpp',
  ),
  include_directories: [runner_include, public_include],
  dependencies: runner_deps,
  override_options: program_build_options,
)
runner_dep = declare_dependency(
  link_with: runner_library,
  include_directories: [runner_include, public_include],
  dependencies: runner_deps,
)
runner_disassembler = files('disassemble.cpp')

shader_runner = executable(
  'd3dspv-shader-runner', 'command_line.cpp', 'main.cpp', 'picture.cpp', runner_disassembler,
  dependencies: [runner_dep, runner_program_deps, d3dspv_dep],
  override_options: program_build_options,
  install: true,
)
installed_programs += shader_runner
