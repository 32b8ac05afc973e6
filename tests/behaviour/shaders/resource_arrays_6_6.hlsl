// dxc -T cs_6_6
#include "resource_arrays.hlsl"
