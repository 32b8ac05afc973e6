// dxc -T cs_6_5
RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<float4> results : register(u0);

cbuffer Choices : register(b0) {
    uint mask, flags, wanted_triangle;
    float box_distance;
};

[numthreads(1, 1, 1)] void main() {
    const RayDesc ray = {0.25, 0.5, 0, 0, 0, 0, 1, 100};
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(scene, flags, mask, ray);

    float4 seen = 0;
    while (query.Proceed()) {
        if (query.CandidateType() == CANDIDATE_NON_OPAQUE_TRIANGLE) {
            seen.xy += float2(1, query.CandidateTriangleRayT());
            if (query.CandidatePrimitiveIndex() == wanted_triangle)
                query.CommitNonOpaqueTriangleHit();
        } else {
            seen.zw += float2(1, query.CandidateObjectRayOrigin().x);
            if (box_distance > 0)
                query.CommitProceduralPrimitiveHit(box_distance);
        }
    }
    results[0] = seen;
    results[1].x = query.CommittedStatus();
    if (query.CommittedStatus() == COMMITTED_NOTHING)
        return;
    results[1].y = query.CommittedRayT();
    if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT)
        results[1].zw = query.CommittedTriangleBarycentrics();
    results[2] = float4(query.CommittedInstanceIndex(), query.CommittedInstanceID(), query.CommittedGeometryIndex(),
                        query.CommittedPrimitiveIndex());
    results[3] = float4(query.CommittedObjectToWorld3x4()[0].xw, query.CommittedWorldToObject3x4()[0].w,
                        query.CommittedWorldToObject4x3()[3].z);
}
