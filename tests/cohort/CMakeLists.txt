episweep_test(cohort SOURCES folds_test.cpp prepare_test.cpp variable_test.cpp LIBRARIES episweep_cohort spdlog::spdlog)
