episweep_test(interpret
  SOURCES details_test.cpp interpreted.cpp published_table_test.cpp reference_test.cpp
  LIBRARIES episweep_engine episweep_interpret nlohmann_json::nlohmann_json)
