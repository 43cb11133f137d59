episweep_stage(predict
  SOURCES match_levels.cpp new_cohort.cpp overlap.cpp predict.cpp prediction.cpp prediction_text.cpp stored_model.cpp
  PUBLIC episweep_config
  PRIVATE episweep_interpret episweep_io episweep_output fmt::fmt spdlog::spdlog)
