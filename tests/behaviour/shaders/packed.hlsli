// Three registers: the position, three floats of which one is never read, and constants of three types.
struct Varyings {
    float4 position : SV_Position;
    float unread : A;
    float2 pair : B;
    float single : C;
    uint2 words : D;
    nointerpolation float number : E;
    int integer : F;
};
