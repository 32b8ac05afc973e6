// dxc -T cs_6_0 -HV 2021 -O1
RWByteAddressBuffer words : register(u0);
#define LOAD(i) words.Load((i) * 4)
#define STORE(i, x) words.Store((i) * 4, x)

uint helper0(uint tid, inout uint trace, uint u0, uint u1) {
  bool b0 = u1 < trace;
  bool b1 = u1 < trace;
  uint i0 = 0;
  uint tests = 0;
  bool t0 = 0;
  [loop] for (i0 = 0u; i0 < ((((trace ^ u1) >> 17u) & 3u) + 1u); ++i0) {
    trace = trace * 31u + LOAD(u1 & 31u);
    if (((LOAD((trace >> 3u) & 31u) >> 7u) & 7u) < 3u) {
      trace = trace * 31u + LOAD(u0 & 31u);
      u0 = u1 + (trace >> 12u);
    }
    trace = trace * 31u + WaveReadLaneFirst((trace >> 8u));
    if ((b1 || ((++tests & 3u) != 0u)) || ((((trace ^ u1) >> 15u) & 7u) < 5u)) {
      trace = trace * 31u + 828u;
      trace = trace * 31u + WaveActiveSum(((trace ^ u1) >> 15u));
    }
    trace = trace * 31u + WaveActiveBallot(((((trace ^ u0) >> 19u) & 7u) < 6u)).x;
    t0 = b0;
    b0 = b1;
    b1 = t0;
  }
  trace = trace * 31u + WaveActiveSum((trace >> 23u));
  return (((tests * 31u + u0) * 31u + u1) * 31u + uint(b0)) * 31u + uint(b1);
}

uint helper1(uint tid, inout uint trace, uint u0, uint u1) {
  uint u2 = LOAD((tid + 31u) & 31u);
  uint i0 = 0;
  uint tests = 0;
  i0 = 0u;
  [loop] do {
    i0 = i0 + 1u;
    trace = trace * 31u + 363u;
    if (WaveIsFirstLane()) {
      trace = trace * 31u + 914u;
    }
    u0 = u2;
    u2 = u2 + ((trace ^ u2) >> 7u);
    u1 = helper0(tid, trace, i0, LOAD((trace >> 3u) & 31u) >> 15u);
    trace = trace * 31u + WavePrefixSum(((trace ^ u1) >> 24u));
    if (((LOAD(((trace ^ u0) >> 3u) & 31u) >> 16u) & 3u) == 1u) {
      trace = trace * 31u + u0;
      trace = trace * 31u + WaveReadLaneFirst(((trace ^ u2) >> 6u));
      if ((((trace >> 6u) & 7u) < 3u) && (((trace >> 19u) & 3u) == 1u)) {
        trace = trace * 31u + 263u;
        return LOAD(u0 & 31u) ^ trace;
      }
      break;
    }
    trace = trace * 31u + WaveActiveSum((trace >> 5u));
    if ((((((trace ^ u2) >> 11u) & 7u) < 6u) && ((++tests & 3u) != 0u)) && (((trace >> 3u) & 3u) == 1u)) {
      return ((((trace ^ u2) >> 14u) & 7u) < 4u) ? i0 : (trace >> 13u);
    }
  } while (i0 < ((((trace ^ u0) >> 5u) & 3u) + 1u));
  trace = trace * 31u + WavePrefixCountBits(((((trace ^ u0) >> 23u) & 7u) < 4u));
  return ((tests * 31u + u0) * 31u + u1) * 31u + u2;
}

uint helper2(uint tid, inout uint trace, uint u0, uint u1) {
  uint u2 = LOAD((tid + 8u) & 31u);
  float f0 = float(((trace ^ u1) >> 9u) & 1023u);
  float f1 = float(((trace ^ u1) >> 12u) & 1023u);
  uint i0 = 0;
  uint tests = 0;
  uint t0 = 0;
  uint t1 = 0;
  i0 = 0u;
  [loop] while (i0 < ((((trace ^ u0) >> 11u) & 3u) + 1u)) {
    i0 = i0 + 1u;
    trace = trace * 31u + u1;
    if ((((trace ^ u2) >> 11u) & 7u) < 6u) {
      trace = trace * 31u + 266u;
      u1 = helper1(tid, trace, LOAD(u2 & 31u), (trace ^ u1) >> 6u);
      if (WaveIsFirstLane()) {
        trace = trace * 31u + 135u;
      }
    } else {
      trace = trace * 31u + u0;
      trace = trace * 31u + WaveActiveCountBits(((((trace ^ u1) >> 13u) & 7u) < 4u));
    }
    trace = trace * 31u + WaveReadLaneFirst(((trace ^ u0) >> 13u));
    t0 = (LOAD(((trace ^ u0) >> 3u) & 31u) >> 21u) & 3u;
    [loop] while (true) {
      t1 = WaveReadLaneFirst(t0);
      if (t0 == t1) {
        trace = trace * 31u + t1;
        trace = trace * 31u + WaveActiveCountBits((f0 < f1));
        break;
      }
    }
    trace = trace * 31u + WavePrefixSum(((trace ^ u1) >> 21u));
  }
  return ((((tests * 31u + u0) * 31u + u1) * 31u + u2) * 31u + uint(f0)) * 31u + uint(f1);
}

[numthreads(8, 1, 1)]
void main(uint tid : SV_GroupIndex) {
  uint trace = LOAD(tid & 31u) + tid;
  uint u0 = LOAD((tid + 5u) & 31u);
  uint u1 = LOAD((tid + 13u) & 31u);
  bool b0 = u1 < trace;
  bool b1 = u0 < trace;
  uint i0 = 0;
  uint i1 = 0;
  uint i2 = 0;
  uint tests = 0;
  uint t0 = 0;
  uint t1 = 0;
  [branch] if (((trace >> 9u) & 7u) < 5u) {
    trace = trace * 31u + uint(b0);
    if (WaveIsFirstLane()) {
      trace = trace * 31u + 592u;
    }
    b1 = b0;
    [loop] for (i0 = 0u; i0 < ((((trace ^ u1) >> 12u) & 3u) + 1u); ++i0) {
      trace = trace * 31u + 185u;
      trace = trace * 31u + WaveReadLaneFirst((trace >> 24u));
    }
    trace = trace * 31u + WaveActiveCountBits(b1);
    if (u1 < trace) {
      trace = trace * 31u + 589u;
    } else {
      trace = trace * 31u + u0;
      if (!b0 && ((((trace ^ u0) >> 22u) & 3u) == 1u)) {
        trace = trace * 31u + 525u;
        trace = trace * 31u + WavePrefixSum((LOAD(((trace ^ u1) >> 3u) & 31u) >> 14u));
        trace = trace * 31u + i0;
      }
      trace = trace * 31u + WaveActiveCountBits(!b1);
    }
  } else {
    trace = trace * 31u + 438u;
    i1 = 0u;
    [loop] while (true) {
      i1 = i1 + 1u;
      trace = trace * 31u + i1;
      i2 = 0u;
      [loop] while (true) {
        i2 = i2 + 1u;
        trace = trace * 31u + u1;
        trace = trace * 31u + WaveReadLaneFirst(((trace ^ u0) >> 8u));
        if (((trace >> 20u) & 3u) == 1u) {
          break;
        }
        trace = trace * 31u + WavePrefixCountBits((u1 < trace));
        if (!(i2 < (((trace >> 16u) & 3u) + 1u))) {
          trace = trace * 31u + 502u;
          trace = trace * 31u + WavePrefixSum((trace >> 16u));
          break;
        }
        trace = trace * 31u + u1;
        trace = trace * 31u + WavePrefixSum((LOAD(((trace ^ u0) >> 3u) & 31u) >> 14u));
      }
      if (!((i1 < ((((trace ^ u1) >> 23u) & 3u) + 1u)) && !(((((LOAD((trace >> 3u) & 31u) >> 16u) & 7u) < 3u) || b0) && (((LOAD(((trace ^ u1) >> 3u) & 31u) >> 7u) & 3u) == 1u)))) {
        trace = trace * 31u + 908u;
        break;
      }
      trace = trace * 31u + 936u;
      trace = trace * 31u + WaveActiveCountBits(((((trace ^ u0) >> 16u) & 7u) < 5u));
    }
    trace = trace * 31u + WaveReadLaneFirst(((trace ^ u1) >> 21u));
    b1 = (b0 || (((trace >> 13u) & 7u) < 5u)) && ((++tests & 3u) != 0u);
    if ((((((trace ^ u0) >> 15u) & 7u) < 5u) && ((++tests & 3u) != 0u)) && ((((trace ^ u0) >> 14u) & 3u) == 1u)) {
      trace = trace * 31u + i2;
    }
    trace = trace * 31u + WaveReadLaneFirst((trace >> 21u));
    u0 = LOAD(u0 & 31u) - trace;
    if (((trace >> 20u) & 3u) == 1u) {
      trace = trace * 31u + 232u;
      trace = trace * 31u + WaveReadLaneFirst(((trace ^ u1) >> 13u));
      trace = trace * 31u + 4u;
    }
    trace = trace * 31u + WavePrefixSum(((trace ^ u1) >> 19u));
  }
  trace = trace * 31u + WaveActiveSum((trace >> 11u));
  t0 = (LOAD((trace >> 3u) & 31u) >> 23u) & 3u;
  [loop] while (true) {
    t1 = WaveReadLaneFirst(t0);
    if (t0 == t1) {
      trace = trace * 31u + t1;
      trace = trace * 31u + WaveActiveSum(((trace ^ u1) >> 7u));
      break;
    }
  }
  trace = trace * 31u + WaveReadLaneFirst(((trace ^ u0) >> 8u));
  u1 = helper2(tid, trace, u0, LOAD(((trace ^ u0) >> 3u) & 31u) >> 24u);
  STORE((tid * 4u) + 32u, trace);
  STORE((tid * 4u) + 33u, (tests * 31u + u0) * 31u + u1);
  STORE((tid * 4u) + 34u, (tests * 31u + uint(b0)) * 31u + uint(b1));
}
