// This hides the header of that name in an installed CUDA toolkit.
#error "graphics interop is not supported"
