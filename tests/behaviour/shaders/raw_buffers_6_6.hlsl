// dxc -T cs_6_6
#include "raw_buffers.hlsl"
