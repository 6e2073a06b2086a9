isokern_device_test(random_tests ONE_CPU_LEVEL SOURCES stream_test.cpp)

# Every device gives the host's bits, so the distributions need judging only once.
isokern_test_executable(random_statistics SOURCES statistics_test.cpp LIBRARIES test_device_main)
list(GET cpu_devices 0 fastest)
isokern_add_run(random_statistics ${fastest} ISOKERN_DEVICE=${fastest})

# The streams must not change where the host's compiler contracts a * b + c.
isokern_test_executable(random_contracted SOURCES contracted.cpp LIBRARIES isokern::isokern)
target_compile_options(random_contracted PRIVATE -O2 -ffp-contract=fast)
add_test(NAME random_contracted COMMAND random_contracted)
set_tests_properties(random_contracted PROPERTIES SKIP_RETURN_CODE 77)
