#include <cstdio>

int on_device();

int main() { std::printf("%d\n", on_device()); }
