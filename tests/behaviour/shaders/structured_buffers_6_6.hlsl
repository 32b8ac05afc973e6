// dxc -T cs_6_6
#include "structured_buffers.hlsl"
