// This hides the header of that name in an installed CUDA toolkit.
#error "NVIDIA's library CUB is not supported"
