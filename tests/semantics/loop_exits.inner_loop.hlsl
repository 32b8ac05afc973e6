// dxc -T cs_6_0 -HV 2021 -O3
RWByteAddressBuffer words : register(u0);
#define LOAD(i) words.Load((i) * 4)
#define STORE(i, x) words.Store((i) * 4, x)

uint helper0(uint tid, inout uint trace, uint u0, uint u1) {
  uint i0 = 0;
  uint tests = 0;
  [loop] for (i0 = 0u; i0 < (((trace >> 10u) & 3u) + 1u); ++i0) {
    trace = trace * 31u + u1;
    trace = trace * 31u + WaveActiveCountBits((((trace >> 7u) & 7u) < 6u));
    if ((((trace ^ u0) >> 13u) & 7u) == 1u) {
      trace = trace * 31u + 440u;
      trace = trace * 31u + WaveActiveSum(((trace ^ u1) >> 14u));
      u1 = u1 ^ trace;
      continue;
    }
    trace = trace * 31u + WaveActiveSum((LOAD((trace >> 3u) & 31u) >> 9u));
    switch ((((trace ^ u1) >> 22u) % 2u) * 37u) {
    default:
      trace = trace * 31u + i0;
    case 0:
      trace = trace * 31u + 624u;
      break;
    }
    u1 = i0 - trace;
    u1 = (((trace >> 7u) & 7u) < 3u) ? LOAD(u0 & 31u) : ((trace ^ u0) >> 9u);
  }
  return (tests * 31u + u0) * 31u + u1;
}

uint helper1(uint tid, inout uint trace, uint u0, uint u1) {
  uint i0 = 0;
  uint i1 = 0;
  uint tests = 0;
  i0 = 0u;
  [loop] do {
    i0 = i0 + 1u;
    trace = trace * 31u + u0;
    if (((trace >> 4u) & 7u) < 4u) {
      trace = trace * 31u + i0;
      trace = trace * 31u + WaveActiveBallot(((((trace ^ u0) >> 14u) & 7u) < 4u)).x;
    } else {
      trace = trace * 31u + 273u;
      trace = trace * 31u + WavePrefixSum(((trace ^ u0) >> 11u));
      [loop] for (i1 = 0u; (i1 < ((((trace ^ u1) >> 8u) & 3u) + 1u)) && !(((((trace >> 14u) & 7u) < 4u) || ((((trace ^ u1) >> 11u) & 7u) < 3u)) && ((((trace ^ u0) >> 20u) & 3u) == 1u)); ++i1) {
        trace = trace * 31u + 143u;
      }
      trace = trace * 31u + WaveActiveSum(((trace ^ u1) >> 2u));
      u0 = helper0(tid, trace, LOAD(u1 & 31u), LOAD(((trace ^ u0) >> 3u) & 31u) >> 11u);
      return 69u;
    }
    trace = trace * 31u + WaveReadLaneFirst(((trace ^ u1) >> 22u));
    if ((((trace ^ u0) >> 11u) & 3u) == 1u) {
      trace = trace * 31u + 75u;
      trace = trace * 31u + WaveReadLaneFirst((trace >> 13u));
      continue;
    }
  } while (i0 < (((LOAD(((trace ^ u1) >> 3u) & 31u) >> 24u) & 3u) + 1u));
  return (tests * 31u + u0) * 31u + u1;
}

[numthreads(8, 1, 1)]
void main(uint tid : SV_GroupIndex) {
  uint trace = LOAD(tid & 31u) + tid;
  uint u0 = LOAD((tid + 13u) & 31u);
  uint u1 = LOAD((tid + 24u) & 31u);
  uint u2 = LOAD((tid + 21u) & 31u);
  bool b0 = u2 < trace;
  bool b1 = u2 < trace;
  uint64_t q0 = uint64_t(((trace ^ u2) >> 21u)) << 32 | uint64_t(u1);
  uint64_t q1 = uint64_t((LOAD((trace >> 3u) & 31u) >> 15u)) << 32 | uint64_t(u0);
  uint i0 = 0;
  uint tests = 0;
  uint t0 = 0;
  uint t1 = 0;
  switch (((trace ^ u1) >> 18u) % 3u) {
  case 1:
    trace = trace * 31u + 864u;
    trace = trace * 31u + WavePrefixCountBits(b0);
    b1 = q1 < q0;
    q1 = q1 * 0x10003ull + uint64_t(u1);
    break;
  case 0: case 2: default:
    trace = trace * 31u + LOAD(u2 & 31u);
    STORE((tid * 4u) + 32u, trace);
    STORE((tid * 4u) + 33u, LOAD(u2 & 31u));
    return;
  }
  if (WaveIsFirstLane()) {
    trace = trace * 31u + u1;
  }
  if ((((trace ^ u2) >> 22u) & 3u) == 1u) {
    trace = trace * 31u + 737u;
  }
  trace = trace * 31u + WaveReadLaneFirst((trace >> 24u));
  q1 = q0 * 0x10003ull + uint64_t(u1);
  t0 = ((trace ^ u2) >> 21u) & 3u;
  [loop] while (true) {
    t1 = WaveReadLaneFirst(t0);
    if (t0 == t1) {
      trace = trace * 31u + t1;
      trace = trace * 31u + WaveActiveSum((LOAD((trace >> 3u) & 31u) >> 13u));
      break;
    }
  }
  [branch] if (!b1) {
    trace = trace * 31u + 537u;
    trace = trace * 31u + WavePrefixCountBits((((LOAD((trace >> 3u) & 31u) >> 16u) & 7u) < 6u));
  } else {
    trace = trace * 31u + 343u;
    trace = trace * 31u + WaveActiveSum((trace >> 15u));
  }
  if (WaveIsFirstLane()) {
    trace = trace * 31u + u0;
  }
  i0 = 0u;
  [loop] while (i0 < (((trace >> 11u) & 3u) + 1u)) {
    i0 = i0 + 1u;
    trace = trace * 31u + 644u;
    if (WaveIsFirstLane()) {
      trace = trace * 31u + uint(b1);
    }
  }
  if (!b1 && (((trace >> 19u) & 3u) == 1u)) {
    trace = trace * 31u + 91u;
    trace = trace * 31u + WavePrefixSum(((trace ^ u2) >> 15u));
    STORE((tid * 4u) + 32u, trace);
    STORE((tid * 4u) + 33u, u1);
    return;
  }
  if (WaveIsFirstLane()) {
    trace = trace * 31u + u1;
  }
  u0 = helper1(tid, trace, u2, (trace ^ u1) >> 17u);
  STORE((tid * 4u) + 32u, trace);
  STORE((tid * 4u) + 33u, ((tests * 31u + u0) * 31u + u1) * 31u + u2);
  STORE((tid * 4u) + 34u, (((((tests * 31u + uint(b0)) * 31u + uint(b1)) * 31u + uint(q0)) * 31u + uint(q0 >> 32)) * 31u + uint(q1)) * 31u + uint(q1 >> 32));
}
