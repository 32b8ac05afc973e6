// dxc -T cs_6_6 -DWIDTH=8
#include "quads.hlsli"
