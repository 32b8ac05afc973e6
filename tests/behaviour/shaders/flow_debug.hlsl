// dxc -T cs_6_0 -Od -Zi -Qembed_debug
#include "flow.hlsl"
