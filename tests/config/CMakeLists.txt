episweep_test(config
  SOURCES command_line_test.cpp json_test.cpp methods_test.cpp run_keys_test.cpp schema_test.cpp
  LIBRARIES episweep_config)
