episweep_stage(config
  SOURCES agreement.cpp command_line.cpp input_keys.cpp json.cpp key.cpp member.cpp nearest.cpp run_keys.cpp
          schema.cpp
  PUBLIC nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 fmt::fmt)
