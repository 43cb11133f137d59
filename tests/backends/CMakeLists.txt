# One test body, linked once for each place where a backend can run.
add_library(backend_test_body OBJECT backend_test.cpp)
target_link_libraries(backend_test_body PUBLIC episweep_test_base episweep_test_studies episweep_cpu)

episweep_test(cpu SOURCES cpu_platforms.cpp LIBRARIES backend_test_body episweep_engine)
episweep_test(popcount SOURCES popcount_platforms.cpp LIBRARIES backend_test_body episweep_engine_core episweep_cuda_emulated)
episweep_test(tensor SOURCES tensor_platforms.cpp tensor_test.cpp LIBRARIES backend_test_body episweep_engine_core episweep_cuda_emulated)
episweep_test(devices SOURCES batch_queue_test.cpp multi_device_test.cpp LIBRARIES episweep_test_studies episweep_engine_core episweep_cuda_emulated)
episweep_test(gpu SOURCES gpu_platforms.cpp LIBRARIES backend_test_body episweep_engine)

# The program with the emulated GPU, whose objects take precedence over the real backend's archive.
add_executable(emulated_episweep ${PROJECT_SOURCE_DIR}/src/app/main.cpp)
target_link_libraries(emulated_episweep PRIVATE
  $<LINK_LIBRARY:WHOLE_ARCHIVE,episweep_cuda_emulated> $<TARGET_PROPERTY:episweep,LINK_LIBRARIES>)
foreach(screen IN ITEMS small-wgmma large-wgmma)
  add_test(NAME Expected.OnEmulatedGpu/${screen}
    COMMAND sh -c [[test -e "$0" && exec "$0" "$@" || exit 77]] ${PROJECT_SOURCE_DIR}/../shared/check_expected.py
            $<TARGET_FILE:emulated_episweep> asthma_mdr_em listeria_qcox -- --backend cuda)
  set_tests_properties(Expected.OnEmulatedGpu/${screen} PROPERTIES
    LABELS tensor SKIP_RETURN_CODE 77 ENVIRONMENT EPISWEEP_GPU_SCREEN=${screen})
endforeach()
