// This hides the header of that name in an installed CUDA toolkit.
#error "NVIDIA's library cuSPARSE is not supported"
