episweep_test(study
  SOURCES agreement_test.cpp design_test.cpp figures_test.cpp resume_test.cpp workers_test.cpp
  LIBRARIES episweep_study episweep_app episweep_output spdlog::spdlog)

add_test(NAME Study.TheProgramRunsTheExample
  COMMAND sh -c [[rm -rf "$2" && "$0" study "$1" --replicates 10 --out "$2" && grep -q "<svg" "$2/report.html"]]
          $<TARGET_FILE:episweep> ${PROJECT_SOURCE_DIR}/configs/studies/example.json ${CMAKE_CURRENT_BINARY_DIR}/example)
set_tests_properties(Study.TheProgramRunsTheExample PROPERTIES LABELS study)
