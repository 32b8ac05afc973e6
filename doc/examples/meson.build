list_bindings = executable('list-bindings', 'list_bindings.c', dependencies: d3dspv_dep)
bindless = executable('bindless', 'bindless.c', 'gpu.c', dependencies: [d3dspv_dep, vulkan_deps])
executable('root-signature', 'root_signature.c', dependencies: d3dspv_dep)
