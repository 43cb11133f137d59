episweep_stage(store
  SOURCES checkpoint_file.cpp identity.cpp records.cpp shards.cpp
  PUBLIC episweep_cohort episweep_schedule
  PRIVATE episweep_config fmt::fmt ${XXHASH_LIBRARY})
