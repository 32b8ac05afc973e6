// dxc -T cs_6_2 -enable-16bit-types
#include "results.hlsli"

struct Record {
    uint16_t tag;
    half3 colour;
    double weight;
};

cbuffer Operands : register(b0) { uint short_offset, long_offset, index; }
StructuredBuffer<Record> records : register(t0);
RWByteAddressBuffer bytes : register(u1);

[numthreads(1, 1, 1)]
void main() {
    uint16_t2 shorts = bytes.Load<uint16_t2>(short_offset);
    put(uint(shorts.x)); put(uint(shorts.y));
    bytes.Store<uint16_t>(short_offset, 0xabcd);
    put(bytes.Load(0));
    bytes.Store<uint64_t>(long_offset, bytes.Load<uint64_t>(long_offset) + 1);
    put(uint(bytes.Load<uint16_t>(long_offset + 4)));

    Record record = records[index];
    put(uint(record.tag));
    put4(float4(record.colour, record.weight));
}
