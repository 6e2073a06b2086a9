find_path(ISOKERN_DLPACK dlpack/dlpack.h REQUIRED)
isokern_device_test(interop_tests ONE_CPU_LEVEL SOURCES dlpack_test.cpp sharing_test.cpp LIBRARIES test_kernels)
target_include_directories(interop_tests SYSTEM PRIVATE ${ISOKERN_DLPACK})
