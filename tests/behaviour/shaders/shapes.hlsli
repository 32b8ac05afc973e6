// The textures of every_shape().
Texture2D<float4> plane : register(t0);
Texture1D<float> row : register(t1);
Texture1DArray<float> rows : register(t2);
Texture2DArray<uint> planes : register(t3);
Texture3D<int> volume : register(t4);
Texture2DMS<float4> multisampled : register(t5);
TextureCube<float4> cube : register(t6);
TextureCubeArray<float4> cubes : register(t7);
RWTexture2DArray<float4> storage : register(u1);
