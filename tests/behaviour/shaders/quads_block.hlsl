// dxc -T cs_6_6 -DWIDTH=4
#include "quads.hlsli"
