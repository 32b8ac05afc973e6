// dxc -T lib_6_3
export float2 mix(float2 a, double b) {
    return float2(a.y, (float)(b + 0.5));
}
