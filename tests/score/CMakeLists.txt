episweep_test(score SOURCES scores_test.cpp LIBRARIES episweep_cpu)
