// dxc -T cs_6_0 -HV 2021 -Od
RWByteAddressBuffer words : register(u0);
#define LOAD(i) words.Load((i) * 4)
#define STORE(i, x) words.Store((i) * 4, x)

uint helper0(uint tid, inout uint trace, uint u0, uint u1) {
  uint u2 = LOAD((tid + 28u) & 31u);
  uint64_t q0 = uint64_t(((trace ^ u0) >> 20u)) << 32 | uint64_t(u2);
  uint64_t q1 = uint64_t((trace >> 19u)) << 32 | uint64_t(u2);
  uint i0 = 0;
  uint i1 = 0;
  uint tests = 0;
  uint t0 = 0;
  uint t1 = 0;
  [loop] for (i0 = 0u; (i0 < ((((trace ^ u2) >> 19u) & 3u) + 1u)) && !((((trace ^ u2) >> 4u) & 7u) == 1u); ++i0) {
    trace = trace * 31u + 907u;
    trace = trace * 31u + WaveReadLaneFirst((LOAD(((trace ^ u1) >> 3u) & 31u) >> 8u));
    t0 = u0;
    u0 = u1;
    u1 = t0;
    [loop] for (i1 = 0u; i1 < ((((trace ^ u0) >> 15u) & 3u) + 1u); ++i1) {
      trace = trace * 31u + 121u;
      trace = trace * 31u + WavePrefixCountBits(((((trace ^ u0) >> 20u) & 7u) < 4u));
    }
    t1 = u2;
    u2 = u1;
    u1 = u0;
    u0 = t1;
    if (((trace >> 8u) & 3u) == 1u) {
      trace = trace * 31u + 235u;
      return i0 - trace;
    }
    trace = trace * 31u + WavePrefixCountBits((q0 < q1));
  }
  trace = trace * 31u + WavePrefixSum((trace >> 15u));
  return ((((((tests * 31u + u0) * 31u + u1) * 31u + u2) * 31u + uint(q0)) * 31u + uint(q0 >> 32)) * 31u + uint(q1)) * 31u + uint(q1 >> 32);
}

uint helper1(uint tid, inout uint trace, uint u0, uint u1) {
  uint u2 = LOAD((tid + 13u) & 31u);
  float f0 = float(((trace ^ u0) >> 5u) & 1023u);
  float f1 = float((trace >> 8u) & 1023u);
  uint64_t q0 = uint64_t((trace >> 5u)) << 32 | uint64_t(u2);
  uint64_t q1 = uint64_t(((trace ^ u1) >> 2u)) << 32 | uint64_t(u2);
  uint i0 = 0;
  uint tests = 0;
  i0 = 0u;
  [loop] while (i0 < ((((trace ^ u2) >> 14u) & 3u) + 1u)) {
    i0 = i0 + 1u;
    trace = trace * 31u + 490u;
    trace = trace * 31u + WaveActiveBallot((q1 < q0)).x;
    [branch] if (((f1 < f0) && (u2 < trace)) || ((++tests & 3u) != 0u)) {
      trace = trace * 31u + 959u;
      trace = trace * 31u + WavePrefixSum((trace >> 18u));
    } else {
      trace = trace * 31u + 926u;
      u0 = helper0(tid, trace, u2, trace >> 12u);
    }
    trace = trace * 31u + WaveReadLaneFirst(((trace ^ u0) >> 6u));
    if ((((trace ^ u0) >> 2u) & 3u) == 1u) {
      trace = trace * 31u + 647u;
      trace = trace * 31u + WavePrefixSum(((trace ^ u0) >> 20u));
      return LOAD(u0 & 31u) * 31u + trace;
    }
  }
  if (WaveIsFirstLane()) {
    trace = trace * 31u + 2u;
  }
  return ((((((((tests * 31u + u0) * 31u + u1) * 31u + u2) * 31u + uint(f0)) * 31u + uint(f1)) * 31u + uint(q0)) * 31u + uint(q0 >> 32)) * 31u + uint(q1)) * 31u + uint(q1 >> 32);
}

uint helper2(uint tid, inout uint trace, uint u0, uint u1) {
  uint i0 = 0;
  uint tests = 0;
  uint t0 = 0;
  i0 = 0u;
  [loop] while (true) {
    i0 = i0 + 1u;
    trace = trace * 31u + u1;
    [branch] switch ((((trace ^ u1) >> 17u) % 2u) * 37u) {
    case 0: default:
      trace = trace * 31u + u1;
    case 37:
      trace = trace * 31u + 644u;
      break;
    }
    trace = trace * 31u + WaveReadLaneFirst(((trace ^ u1) >> 4u));
    t0 = u0;
    u0 = u1;
    u1 = t0;
    u0 = u0 + (LOAD(((trace ^ u1) >> 3u) & 31u) >> 19u);
    STORE((tid * 4u) + 35u, LOAD(u0 & 31u) + (trace >> 2u));
    if (!(i0 < ((((trace ^ u1) >> 14u) & 3u) + 1u))) {
      trace = trace * 31u + i0;
      trace = trace * 31u + WaveActiveCountBits((((trace >> 20u) & 7u) < 6u));
      break;
    }
    trace = trace * 31u + 196u;
  }
  if (WaveIsFirstLane()) {
    trace = trace * 31u + 233u;
  }
  return (tests * 31u + u0) * 31u + u1;
}

[numthreads(8, 1, 1)]
void main(uint tid : SV_GroupIndex) {
  uint trace = LOAD(tid & 31u) + tid;
  uint u0 = LOAD((tid + 17u) & 31u);
  uint u1 = LOAD((tid + 19u) & 31u);
  uint u2 = LOAD((tid + 23u) & 31u);
  uint u3 = LOAD((tid + 23u) & 31u);
  bool b0 = u2 < trace;
  bool b1 = u3 < trace;
  float f0 = float(((trace ^ u2) >> 5u) & 1023u);
  float f1 = float(((trace ^ u3) >> 12u) & 1023u);
  uint i0 = 0;
  uint tests = 0;
  uint t0 = 0;
  uint t1 = 0;
  if ((((trace >> 14u) & 7u) < 4u) || ((++tests & 3u) != 0u)) {
    trace = trace * 31u + LOAD(u2 & 31u);
    trace = trace * 31u + WaveActiveBallot((((trace >> 17u) & 7u) < 6u)).x;
    switch (((trace ^ u1) >> 14u) % 4u) {
    case 2:
      trace = trace * 31u + LOAD(u3 & 31u);
    case 0: default:
      trace = trace * 31u + uint(f1);
      if (((trace >> 4u) & 3u) == 1u) {
        break;
      }
      break;
    }
    [branch] switch ((trace >> 15u) % 3u) {
    case 2:
      trace = trace * 31u + LOAD(u0 & 31u);
    default:
      trace = trace * 31u + 526u;
      break;
    }
    u0 = LOAD(u3 & 31u) * 31u + trace;
    [branch] if (((trace >> 19u) & 7u) < 5u) {
      trace = trace * 31u + 656u;
      trace = trace * 31u + WavePrefixSum(((trace ^ u1) >> 14u));
    } else {
      trace = trace * 31u + u1;
      trace = trace * 31u + WaveActiveBallot((u0 < trace)).x;
      u0 = uint(b1) - ((trace ^ u2) >> 11u);
      u0 = u0 + trace;
    }
  }
  trace = trace * 31u + WavePrefixCountBits((f0 < f1));
  i0 = 0u;
  [loop] while (i0 < ((((trace ^ u0) >> 23u) & 3u) + 1u)) {
    i0 = i0 + 1u;
    trace = trace * 31u + u1;
    trace = trace * 31u + WaveActiveCountBits((u3 < trace));
  }
  trace = trace * 31u + WavePrefixCountBits(((((trace ^ u3) >> 21u) & 7u) < 5u));
  t0 = ((trace ^ u0) >> 9u) & 3u;
  [loop] while (true) {
    t1 = WaveReadLaneFirst(t0);
    if (t0 == t1) {
      trace = trace * 31u + t1;
      trace = trace * 31u + WavePrefixSum(((trace ^ u1) >> 14u));
      break;
    }
  }
  u3 = helper2(tid, trace, LOAD(u1 & 31u), trace >> 9u);
  u3 = helper1(tid, trace, uint(f0), (trace ^ u2) >> 17u);
  STORE((tid * 4u) + 32u, trace);
  STORE((tid * 4u) + 33u, (((tests * 31u + u0) * 31u + u1) * 31u + u2) * 31u + u3);
  STORE((tid * 4u) + 34u, (((tests * 31u + uint(b0)) * 31u + uint(b1)) * 31u + uint(f0)) * 31u + uint(f1));
}
