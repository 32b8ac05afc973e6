// dxc -T cs_6_0
struct Pair {
    min16float number;
    min16int count;
};

cbuffer Constants : register(b0) { Pair constant; }
StructuredBuffer<Pair> source : register(t0);
Buffer<min16float> typed : register(t1);
RWStructuredBuffer<Pair> destination : register(u0);

[numthreads(1, 1, 1)]
void main() {
    destination[1].number = constant.number + source[0].number + typed[0];
    destination[1].count = constant.count + source[0].count;
}
