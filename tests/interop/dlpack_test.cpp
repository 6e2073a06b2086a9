#include "isokern/dlpack.hpp"

#include "interop/outsider.hpp"

namespace {

using DLPack = WithAnOutsider;

// Two rows of three, in the host's memory.
struct Tensor {
  std::vector<int> values{0, 1, 2, 3, 4, 5, 6};
  std::array<std::int64_t, 2> shape{2, 3}, strides{3, 1};
  int deletions = 0;
  DLManagedTensor managed{
      {values.data(), {kDLCPU, 0}, 2, {kDLInt, 32, 1}, shape.data(), strides.data(), sizeof(int)},
      &deletions,
      [](DLManagedTensor* self) { ++*static_cast<int*>(self->manager_ctx); }};
};

TEST(DLPackOnTheHost, ATensorServesAnyDeviceUntilItsLastSliceGoes) {
  Tensor tensor;
  {
    ik::Array<int, 2> row = ik::from_dlpack<int, 2>(&tensor.managed).slice(1, 2);
    EXPECT_EQ(row.read().begin(), &tensor.values[4]);
    for (const int first : {7, 8}) {
      tensor.values[4] = first;
      Kernels().scale.launch(1, 10, row.reshape<1>(3));
      EXPECT_THAT(tensor.values, ElementsAre(0, 1, 2, 3, 10 * first, 5, 6));
    }
    EXPECT_EQ(tensor.deletions, 0);
  }
  EXPECT_EQ(tensor.deletions, 1);
}

TEST(DLPackOnTheHost, ATensorThatDoesNotFitStaysTheCallers) {
  const std::vector<std::pair<void (*)(DLTensor&), std::string>> changes{
      {[](DLTensor& t) { t.dtype = {kDLFloat, 64, 1}; }, "holds float64, not int32"},
      {[](DLTensor& t) { t.dtype.lanes = 4; }, "holds int32x4, not int32"},
      {[](DLTensor& t) { t.byte_offset = 1; }, "not aligned to 4 bytes"},
      {[](DLTensor& t) { t.ndim = 1; }, "has 1 dimensions, not 2"},
      {[](DLTensor& t) { std::swap(t.strides[0], t.strides[1]); }, "make it contiguous"},
      {[](DLTensor& t) { t.strides[0] = 0; }, "make it contiguous"},
      {[](DLTensor& t) { t.shape[0] = -2; }, "-2"},
      {[](DLTensor& t) { t.shape[0] = INT64_MAX; }, "2^63 bytes"},
      {[](DLTensor& t) { t.device.device_type = kDLVulkan; }, "not on the CPU or a CUDA GPU"}};
  for (const auto& [change, message] : changes) {
    Tensor tensor;
    change(tensor.managed.dl_tensor);
    EXPECT_THAT(([&] { ik::from_dlpack<int, 2>(&tensor.managed); }), fails_with(IK_ERROR_ARGUMENT, message));
    EXPECT_EQ(tensor.deletions, 0);
  }
}

TEST(DLPackOnTheHost, StridesThatMeanNothingAreIgnored) {
  Tensor one_row, none, implied;
  one_row.shape[0] = 1;
  one_row.strides[0] = 99;
  none.shape[1] = none.strides[1] = 0;
  implied.managed.dl_tensor.strides = nullptr;
  EXPECT_EQ(ik::sum(ik::from_dlpack<int, 2>(&one_row.managed)), 6);
  EXPECT_TRUE((ik::from_dlpack<int, 2>(&none.managed).empty()));
  EXPECT_EQ(ik::sum(ik::from_dlpack<int, 2>(&implied.managed)), 21);
  EXPECT_EQ(none.deletions, 1);
}

TEST_F(DLPack, AnExportedTensorOutlivesItsArray) {
  for (const bool waits : {true, false}) {
    ik::Array<int, 2> image(std::vector{1, 2, 3, 4, 5, 6}, {3, 2});
    scale.launch(6, 2, image.reshape<1>(6));
    DLManagedTensor* const managed = waits ? ik::to_dlpack(image) : ik::to_dlpack(image, queue);
    EXPECT_EQ(image.copy_counts().downloads, 0);
    image = {};
    fill.launch(6, -1, Ints(6));  // which would get the same memory, if that were free
    const DLTensor& tensor = managed->dl_tensor;
    EXPECT_EQ(tensor.device.device_type, device.is_gpu() ? kDLCUDA : kDLCPU);
    EXPECT_EQ(ik::detail::dlpack_name(tensor.dtype), "int32");
    EXPECT_THAT(std::vector(tensor.shape, tensor.shape + tensor.ndim), ElementsAre(3, 2));
    EXPECT_THAT(std::vector(tensor.strides, tensor.strides + tensor.ndim), ElementsAre(2, 1));
    EXPECT_THAT(peek(tensor.data, 6), ElementsAre(2, 4, 6, 8, 10, 12));
    managed->deleter(managed);
  }
}

TEST_F(DLPack, ARoundTripSharesOneMemory) {
  Ints original{1, 2};
  {
    Ints imported = ik::from_dlpack<int>(ik::to_dlpack(original, queue), queue);
    scale.launch_on(queue, 2, 3, imported);
    EXPECT_THAT(original.to_vector(), ElementsAre(3, 6));
    scale.launch(2, 2, imported);
  }
  EXPECT_THAT(original.to_vector(), ElementsAre(6, 12));
}

}  // namespace
