episweep_test(report
  SOURCES example.cpp figures_test.cpp text_test.cpp wording_test.cpp
  LIBRARIES episweep_report)

add_test(NAME Report.InBrowser
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/browser_test.py $<TARGET_FILE:episweep>)
set_tests_properties(Report.InBrowser PROPERTIES LABELS report SKIP_RETURN_CODE 77 TIMEOUT 120)
