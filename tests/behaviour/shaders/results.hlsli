// put() appends to u0, from byte `cursor` on.
RWByteAddressBuffer results : register(u0);
static uint cursor = 0;

void put(uint value) { results.Store(cursor, value); cursor += 4; }
void put(int value) { put(asuint(value)); }
void put(float value) { put(asuint(value)); }
void put(bool value) { put(value ? ~0u : 0u); }
void put4(uint4 value) { results.Store4(cursor, value); cursor += 16; }
void put4(int4 value) { put4(asuint(value)); }
void put4(float4 value) { put4(asuint(value)); }
