episweep_stage(risk SOURCES risk_scores.cpp)
