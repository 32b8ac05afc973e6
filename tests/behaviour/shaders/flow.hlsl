// dxc -T cs_6_0
RWStructuredBuffer<uint> words : register(u0);

uint walk(uint seed) {
    uint a = seed, b = 1;
    for (uint i = 0; i < seed % 8; ++i) {
        uint swapped = a; a = b; b = swapped;
        switch ((seed / 8 + i) % 8) {
        case 0:
        case 5: a += 7; break;
        case 1: continue;
        case 2:
            if (a & 1)
                break;
            b *= 3;
            break;
        case 3:
            for (uint j = 0;; ++j) {
                if (b + j == 30)
                    return 1000 + i;
                if (j >= i)
                    break;
                a += j;
            }
            break;
        default: a ^= b; break;
        }
        if (a > 100)
            break;
        b += 2;
    }
    return a << 16 | b;
}

[numthreads(64, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    words[thread] = walk(words[thread]);
}
