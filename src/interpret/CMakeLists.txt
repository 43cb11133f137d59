episweep_stage(interpret
  SOURCES describe_model.cpp disclosure.cpp information.cpp interaction.cpp interpret.cpp kaplan_meier.cpp linkage.cpp
          outcomes.cpp
  PUBLIC episweep_cohort episweep_fit episweep_search
  PRIVATE episweep_engine spdlog::spdlog TBB::tbb)
