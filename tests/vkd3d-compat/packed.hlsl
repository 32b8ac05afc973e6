// dxc -T vs_6_2
void main(out float a[2] : A, out float2 b[2] : B, out min16float c : C) {
    a[0] = a[1] = 1;
    b[0] = b[1] = 2;
    c = 3;
}
