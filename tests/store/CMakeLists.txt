episweep_test(store SOURCES checkpoint_file_test.cpp identity_test.cpp LIBRARIES episweep_store)
