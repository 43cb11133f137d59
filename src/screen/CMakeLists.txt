episweep_stage(screen SOURCES cutoffs.cpp log_rank_weights.cpp weights.cpp PUBLIC episweep_search)
