episweep_test(output
  SOURCES details_test.cpp formats_test.cpp staged_file_test.cpp
  LIBRARIES episweep_output episweep_risk)
