// This hides the header of that name in an installed CUDA toolkit.
#error "bfloat16 is not supported"
