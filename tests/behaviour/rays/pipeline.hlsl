// dxc -T lib_6_5
RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<float4> results : register(u0);

// From the shader record.
cbuffer Local : register(b0, space1) {
    float local_constant;
};
StructuredBuffer<float> local_buffer : register(t0, space1);
Buffer<float> local_table : register(t1, space1);

struct Payload {
    float4 hit, record;
    float panes;
    uint wanted_pane;
};

struct BoxAttributes {
    float x;
    uint code;
};

static const RayDesc ray = {0.25, 0.5, 0, 0, 0, 0, 1, 100};

export float3 read_record() {
    return float3(local_constant, local_buffer[1], local_table[0]);
}

[shader("raygeneration")] void generate() {
    const uint index = DispatchRaysIndex().x;
    const uint masks[] = {1, 1, 2, 0};
    Payload payload = (Payload)0;
    payload.wanted_pane = index;
    if (index == 0)
        payload.wanted_pane = DispatchRaysDimensions().x;
    TraceRay(scene, RAY_FLAG_NONE, masks[index], 0, 1, 1, ray, payload);
    if (index == 3)
        CallShader(0, payload);
    results[2 * index] = payload.hit;
    results[2 * index + 1] = float4(payload.record.xyz, payload.panes);
}

[shader("anyhit")] void pane(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
    payload.panes += 1;
    if (PrimitiveIndex() == payload.wanted_pane)
        AcceptHitAndEndSearch();
    IgnoreHit();
}

[shader("closesthit")] void hit_triangle(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
    payload.hit = float4(RayTCurrent(), attributes.barycentrics, InstanceID() + GeometryIndex());
    payload.record.xyz = read_record();
}

[shader("intersection")] void intersect_box() {
    const BoxAttributes attributes = {ObjectRayOrigin().x, 600};
    ReportHit(0.25 - ObjectRayOrigin().z, 7, attributes);
}

[shader("closesthit")] void hit_box(inout Payload payload, BoxAttributes attributes) {
    Payload inner = (Payload)0;
    TraceRay(scene, RAY_FLAG_NONE, 0, 0, 1, 0, ray, inner);
    payload.hit = float4(RayTCurrent(), attributes.x, attributes.code + HitKind(), InstanceID() + InstanceIndex());
    payload.record.xyz = float3(ObjectToWorld3x4()[2].w, WorldToObject4x3()[3].x, inner.record.x);
}

[shader("miss")] void miss(inout Payload payload) {
    payload.hit = float4(RayTCurrent(), WorldRayOrigin().xy, WorldRayDirection().z);
    payload.record.x = local_constant;
}

[shader("callable")] void call(inout Payload payload) {
    payload.record.y = payload.record.x + local_constant;
}
