// dxc -T lib_6_8
StateObjectConfig state = {STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS};
GlobalRootSignature global_root = {"SRV(t0), UAV(u0)"};
LocalRootSignature local_root = {"RootConstants(num32BitConstants = 1, b0), SRV(t1)"};
SubobjectToExportsAssociation association = {"local_root", "shade;escape"};
RaytracingShaderConfig sizes = {12, 8};
RaytracingPipelineConfig1 pipeline = {2, RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES};
TriangleHitGroup group = {"", "shade"};

struct [raypayload] Payload { float3 colour : read(caller) : write(closesthit, miss); };

RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<float3> results : register(u0);
cbuffer Record : register(b0) { float brightness; }
StructuredBuffer<float3> colours : register(t1);

[shader("raygeneration")]
void generate() {
    RayDesc ray = {float3(0, 0, 0), 0, float3(0, 0, 1), 10};
    Payload payload;
    TraceRay(scene, 0, 0xff, 0, 1, 0, ray, payload);
    results[0] = payload.colour;
}

[shader("closesthit")]
void shade(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    payload.colour = colours[1] * brightness * hit.barycentrics.x;
}

[shader("miss")]
void escape(inout Payload payload) {
    payload.colour = brightness;
}

[shader("node")] [NodeLaunch("thread")]
void worker() {
    results[1] = 1;
}
