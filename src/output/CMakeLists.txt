episweep_stage(output
  SOURCES cells_tsv.cpp directory_lock.cpp dropped_tsv.cpp log.cpp models_tsv.cpp output_directory.cpp overwrite.cpp
          results_json.cpp
          safe_text.cpp staged_file.cpp summary.cpp
  PUBLIC episweep_cohort episweep_config episweep_store ZLIB::ZLIB
  PRIVATE fmt::fmt spdlog::spdlog)
