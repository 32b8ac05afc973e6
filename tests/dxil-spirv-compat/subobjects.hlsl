// dxc -T lib_6_3
// A library may hold subobjects and no shader.
RaytracingShaderConfig sizes = {12, 8};
