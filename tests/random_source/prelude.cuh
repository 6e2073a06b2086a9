// What a random program uses, for g++ and for Isokern alike.
#pragma once

#include <cmath>

// C#'s names
using sbyte = signed char;
using byte = unsigned char;
using ushort = unsigned short;
using uint = unsigned;
using ulong = unsigned long;

template <class T>
__device__ T divisor(T value) {
  return value == 0 || value == static_cast<T>(-1) ? 7 : value;
}

template <class T>
__device__ T within(T value, float least, float most) {
  return value > most ? most : value >= least ? value : least;
}

__device__ inline ulong bits(double value) { return value == value ? __builtin_bit_cast(ulong, value) : 1; }

__device__ inline ulong mix(ulong hash, ulong value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 29;
}

using Program = ulong (*)(long a, long b, long c, double x, double y);
Program reference(int number);
