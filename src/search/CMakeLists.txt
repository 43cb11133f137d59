episweep_stage(search SOURCES leaderboard.cpp problem.cpp tiles.cpp
  PUBLIC episweep_cohort episweep_score)
