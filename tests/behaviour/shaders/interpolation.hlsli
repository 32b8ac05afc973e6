struct Varyings {
    float4 position : SV_Position;
    float perspective : TEXCOORD0;
    noperspective float screen : TEXCOORD1;
    nointerpolation float constant : TEXCOORD2;
    centroid float covered : TEXCOORD3;
};
