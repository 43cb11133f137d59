episweep_stage(simulate
  SOURCES draw_cohort.cpp population.cpp sampler.cpp scenario.cpp scenario_keys.cpp simulate.cpp trait.cpp
  PUBLIC episweep_cohort episweep_config
  PRIVATE episweep_output Boost::headers fmt::fmt spdlog::spdlog)
