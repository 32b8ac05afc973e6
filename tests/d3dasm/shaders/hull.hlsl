// dxc -T hs_6_0
struct Factors { float edges[2] : SV_TessFactor; };

Factors factors() {
    Factors result = {1, 2};
    return result;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(1)]
[patchconstantfunc("factors")]
float2 main() : POINT {
    return 3;
}
