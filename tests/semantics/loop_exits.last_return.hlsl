// dxc -T cs_6_0 -HV 2021 -O1
RWByteAddressBuffer words : register(u0);
#define LOAD(i) words.Load((i) * 4)
#define STORE(i, x) words.Store((i) * 4, x)

uint helper0(uint tid, inout uint trace, uint u0, uint u1) {
  uint u2 = LOAD((tid + 25u) & 31u);
  float f0 = float((trace >> 5u) & 1023u);
  float f1 = float(((trace ^ u1) >> 3u) & 1023u);
  uint i0 = 0;
  uint tests = 0;
  i0 = 0u;
  [loop] while (true) {
    i0 = i0 + 1u;
    trace = trace * 31u + u2;
    STORE((tid * 4u) + 35u, LOAD(u1 & 31u) - (trace >> 13u));
    if (!(i0 < (((trace >> 14u) & 3u) + 1u))) {
      trace = trace * 31u + 434u;
      trace = trace * 31u + WavePrefixSum((trace >> 17u));
      break;
    }
    trace = trace * 31u + 899u;
    trace = trace * 31u + WaveActiveBallot((((trace >> 14u) & 7u) < 5u)).x;
    if ((((trace ^ u0) >> 4u) & 3u) == 1u) {
      trace = trace * 31u + 725u;
      trace = trace * 31u + WaveActiveCountBits((asint(u1) < asint(trace)));
      return i0 * 31u + trace;
    }
  }
  trace = trace * 31u + WaveReadLaneFirst((trace >> 14u));
  return ((((tests * 31u + u0) * 31u + u1) * 31u + u2) * 31u + uint(f0)) * 31u + uint(f1);
}

[numthreads(8, 1, 1)]
void main(uint tid : SV_GroupIndex) {
  uint trace = LOAD(tid & 31u) + tid;
  uint u0 = LOAD((tid + 22u) & 31u);
  uint u1 = LOAD((tid + 19u) & 31u);
  uint u2 = LOAD((tid + 5u) & 31u);
  uint u3 = LOAD((tid + 19u) & 31u);
  bool b0 = u1 < trace;
  bool b1 = u3 < trace;
  uint tests = 0;
  [branch] switch (((trace ^ u0) >> 24u) % 4u) {
  case 0: case 1:
    trace = trace * 31u + 163u;
  default:
    trace = trace * 31u + uint(b1);
    u3 = LOAD(u1 & 31u) - (trace >> 16u);
    break;
  }
  trace = trace * 31u + WavePrefixSum(((trace ^ u2) >> 20u));
  u0 = LOAD(u2 & 31u) ^ ((trace ^ u2) >> 21u);
  u3 = helper0(tid, trace, LOAD(u2 & 31u), trace >> 3u);
  STORE((tid * 4u) + 32u, trace);
  STORE((tid * 4u) + 33u, (((tests * 31u + u0) * 31u + u1) * 31u + u2) * 31u + u3);
  STORE((tid * 4u) + 34u, (tests * 31u + uint(b0)) * 31u + uint(b1));
}
