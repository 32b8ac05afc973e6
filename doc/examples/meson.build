list_bindings = executable('list-bindings', 'list_bindings.c', dependencies: d3dspv_dep)
