episweep_test(search SOURCES leaderboard_test.cpp tiles_test.cpp LIBRARIES episweep_test_studies)
