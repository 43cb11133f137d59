episweep_stage(schedule SOURCES schedule.cpp state.cpp tile_stream.cpp PUBLIC episweep_search)
