// dxc -T gs_6_0 -E strips
// dxc -T gs_6_0 -E instanced
// dxc -T gs_6_0 -E adjacent
// dxc -T gs_6_0 -E too_many
// dxc -T gs_6_0 -E indexed
// dxc -T gs_6_0 -E streams
struct Vertex {
    float4 position : SV_Position;
    float4 value : TEXCOORD1;
};

struct Number {
    float value : TEXCOORD0;
};

[maxvertexcount(6)] void strips(point Vertex input[1], inout LineStream<Number> stream) {
    stream.Append((Number)input[0].value.x);
    stream.Append((Number)input[0].value.y);
    stream.Append((Number)input[0].value.z);
    stream.RestartStrip();
    stream.Append((Number)9);
    stream.RestartStrip();
    stream.Append((Number)input[0].value.w);
    stream.Append((Number)5);
}

[instance(3)] [maxvertexcount(1)]
void instanced(point Vertex input[1], uint primitive : SV_PrimitiveID, uint instance : SV_GSInstanceID,
               inout PointStream<Number> stream) {
    stream.Append((Number)(input[0].value.x + 100 * instance + 1000 * primitive));
}

[maxvertexcount(6)] void adjacent(triangleadj Vertex input[6], inout PointStream<Number> stream) {
    [loop] for (int i = 5; i >= 0; --i)
        stream.Append((Number)input[i].value.y);
}

[maxvertexcount(2)] void too_many(point Vertex input[1], inout PointStream<Number> stream) {
    [loop] for (float i = 0; i < input[0].value.w; ++i)
        stream.Append((Number)(input[0].value.x + i));
}

struct Three {
    float values[3] : TEXCOORD0;
};

[maxvertexcount(1)] void indexed(line Vertex input[2], inout PointStream<Three> stream) {
    const uint one = input[0].value.x;
    Three result = {7, 7, 7};
    result.values[one + 1] = input[one].value.z;
    stream.Append(result);
}

struct Integers {
    int2 values : INTEGERS;
};

[maxvertexcount(4)]
void streams(point Vertex input[1], inout PointStream<Number> first, inout PointStream<Vertex> second,
             inout PointStream<Integers> third) {
    const Integers integers = {-input[0].value.yz};
    const Vertex centre = {0, 0, 0, 1, input[0].value.wzyx};
    first.Append((Number)input[0].value.x);
    third.Append(integers);
    second.Append(centre);
    first.Append((Number)input[0].value.w);
}
