episweep_stage(cohort
  SOURCES drop.cpp filters.cpp folds.cpp frequency.cpp missing_policy.cpp missingness.cpp phenotype.cpp
          prepare.cpp variable.cpp
  PRIVATE episweep_config fmt::fmt spdlog::spdlog ${XXHASH_LIBRARY})
