isokern_device_test(check_tests ONE_CPU_LEVEL SOURCES bounds_test.cpp fault_test.cpp remaining_test.cpp sharing_test.cpp
                    soundness_test.cpp variant_test.cpp ../runtime/heap_counter.cpp)
isokern_unit_test(proof_tests SOURCES prover_test.cpp range_test.cpp)
