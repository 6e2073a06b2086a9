/* For ISPC and C++ alike. One source is compiled for several targets, so each gives its exports a suffix. */
#ifndef BENCH_PEERS_VARIANT_H
#define BENCH_PEERS_VARIANT_H

#define PEER_PASTE(name, variant) name##_##variant
#define PEER_JOIN(name, variant) PEER_PASTE(name, variant)
#define IN_VARIANT(name) PEER_JOIN(name, PEER_VARIANT)

#endif
