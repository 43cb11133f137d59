episweep_test(mpi SOURCES node_share_test.cpp LIBRARIES episweep_mpi)
