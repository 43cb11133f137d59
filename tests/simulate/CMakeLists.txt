episweep_test(simulate
  SOURCES population_test.cpp sampler_test.cpp simulate_test.cpp trait_test.cpp
  LIBRARIES episweep_simulate episweep_io)
