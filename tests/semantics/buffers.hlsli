ByteAddressBuffer source : register(t0);
RWByteAddressBuffer results : register(u0);
