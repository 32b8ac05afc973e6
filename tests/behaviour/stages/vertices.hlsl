// dxc -T vs_6_0 -E ids
// dxc -T vs_6_8 -E starts
void ids(float vertex_data : TEXCOORD0, float instance_data : TEXCOORD1, uint vertex : SV_VertexID,
         uint instance : SV_InstanceID, out float4 position : SV_Position, out float4 value : TEXCOORD1) {
    position = 0;
    value = float4(vertex, instance, vertex_data, instance_data);
}

void starts(int vertex : SV_StartVertexLocation, uint instance : SV_StartInstanceLocation,
            out float4 position : SV_Position, out float4 value : TEXCOORD1) {
    position = 0;
    value = float4(vertex, instance, 0, 0);
}
