// thread_block_tile. Only cooperative_groups.h includes this.
#pragma once

namespace __isokern {

template <class T, T...>
struct List {};

template <unsigned Size>
class WarpTile : public cooperative_groups::thread_group {
 public:
  __device__ WarpTile() : thread_group(Size, false) {}

  __ISOKERN_DEVICE void sync() { __syncwarp(lanes()); }
  __ISOKERN_DEVICE unsigned ballot(int vote) { return __ballot_sync(lanes(), vote) >> first_lane(); }
  __ISOKERN_DEVICE int any(int vote) { return __any_sync(lanes(), vote); }
  __ISOKERN_DEVICE int all(int vote) { return __all_sync(lanes(), vote); }

  // clang-format off
  template <class T> __ISOKERN_DEVICE T shfl(T value, int rank) { return moved<from_lane>(value, rank); }
  template <class T> __ISOKERN_DEVICE T shfl_up(T value, unsigned by) { return moved<up>(value, by); }
  template <class T> __ISOKERN_DEVICE T shfl_down(T value, unsigned by) { return moved<down>(value, by); }
  template <class T> __ISOKERN_DEVICE T shfl_xor(T value, unsigned bits) { return moved<butterfly>(value, bits); }
  // clang-format on

  template <class T>
  __ISOKERN_DEVICE unsigned match_any(T value) {
    return __match_any_sync(lanes(), value) >> first_lane();
  }
  template <class T>
  __ISOKERN_DEVICE unsigned match_all(T value, int& same) {
    return __match_all_sync(lanes(), value, &same) >> first_lane();
  }

 private:
  __ISOKERN_DEVICE unsigned first_lane() { return Size == 32 ? 0 : lane() & -Size; }
  __ISOKERN_DEVICE unsigned lanes() { return ~0U >> (32 - Size) << first_lane(); }

  template <int mode, class T>
  __ISOKERN_DEVICE T moved(T value, unsigned operand) {
    static_assert(__is_trivially_copyable(T), "a shuffle copies bytes");
    struct {
      unsigned at[(sizeof(T) + 3) / 4];
    } words = {};
    __builtin_memcpy(&words, &value, sizeof(T));
    move_words<mode>(words.at, operand, __make_integer_seq<List, unsigned, (sizeof(T) + 3) / 4>());
    __builtin_memcpy(&value, &words, sizeof(T));
    return value;
  }

  // Not a loop, so that the words stay in registers.
  template <int mode, unsigned... i>
  __ISOKERN_DEVICE void move_words(unsigned* words, unsigned operand, List<unsigned, i...>) {
    const unsigned in_order[] = {(words[i] = shuffle<mode>(lanes(), words[i], operand, Size))...};
    (void)in_order;
  }
};

// Several warps. The IR has no barrier for part of a block, so all of a block's tiles must wait together.
template <unsigned Size>
class WideTile {
 public:
  __ISOKERN_DEVICE void sync() {
    if (__syncthreads_count(1) != static_cast<int>(cooperative_groups::thread_block::size())) {
      __isokern_op<void>("assert", "the whole block reaches each operation of a tile of over 32 threads",
                         __FILE__, __LINE__);
    }
  }

  template <class T>
  __ISOKERN_DEVICE T shfl(T value, int rank) {
    const unsigned source = rank % Size;
    return of_each_warp<T>(WarpTile<32>::shfl(value, source % 32))[source / 32];
  }

  // Publishes each warp's first value, and gives those of this tile. They last until the next call.
  template <class T>
  __ISOKERN_DEVICE const T* of_each_warp(T value) {
    __shared__ __align__(alignof(T)) unsigned char bytes[32 * sizeof(T)];
    T* const values = reinterpret_cast<T*>(bytes);
    sync();
    if (lane() == 0) values[rank_in_block() / 32] = value;
    sync();
    return values + (rank_in_block() & -Size) / 32;
  }
};

template <unsigned Size, bool wide = (Size > 32)>
struct TileOf : WarpTile<Size> {};
template <unsigned Size>
struct TileOf<Size, true> : WideTile<Size> {};

}  // namespace __isokern

namespace cooperative_groups {

template <unsigned Size, class Parent = void>
class thread_block_tile : public __isokern::TileOf<Size> {
  static_assert(Size != 0 && (Size & (Size - 1)) == 0 && Size <= 1024, "a tile's size is a power of two");

 public:
  __device__ thread_block_tile(unsigned place, unsigned count) : place_(place), count_(count) {}
  template <class Other>
  __device__ thread_block_tile(const thread_block_tile<Size, Other>& other)
      : place_(other.meta_group_rank()), count_(other.meta_group_size()) {}

  __ISOKERN_DEVICE unsigned thread_rank() { return __isokern::rank_in_block() % Size; }
  __ISOKERN_DEVICE constexpr unsigned num_threads() { return Size; }
  __ISOKERN_DEVICE constexpr unsigned size() { return Size; }
  __device__ unsigned meta_group_rank() const { return place_; }
  __device__ unsigned meta_group_size() const { return count_; }

 private:
  unsigned place_, count_;
};

template <unsigned Size, class Parent>
__ISOKERN_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<Size, Parent>(parent.thread_rank() / Size, (parent.size() + Size - 1) / Size);
}

__ISOKERN_DEVICE thread_block_tile<1> this_thread() { return tiled_partition<1>(this_thread_block()); }

}  // namespace cooperative_groups
