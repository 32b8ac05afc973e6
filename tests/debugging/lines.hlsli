float halved(float value) {
    return value / 2;
}
