# The page's template, styles and script become string constants.
foreach(type IN ITEMS html css js)
  file(READ page/page.${type} page_${type})
  string(CONFIGURE "${page_${type}}" page_${type} @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/page.${type})
endforeach()
configure_file(page/assets.hpp.in generated/report/page/assets.hpp @ONLY)

episweep_stage(report
  SOURCES report.cpp
          figures/at_risk.cpp figures/cell_bars.cpp figures/cell_grid.cpp figures/grid_layout.cpp
          figures/interaction_network.cpp figures/network.cpp figures/permutation_histogram.cpp
          figures/scores_by_order.cpp figures/survival_curves.cpp
          page/markup.cpp page/names.cpp page/numbers.cpp page/page.cpp page/table.cpp
          sections/answer.cpp sections/data_section.cpp sections/limits.cpp sections/methods_section.cpp
          sections/model_section.cpp sections/orders_section.cpp sections/top_lists.cpp sections/verdict.cpp
          svg/drawing.cpp svg/plot.cpp
  PUBLIC episweep_cohort fmt::fmt
  PRIVATE episweep_config episweep_output)
target_include_directories(episweep_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(episweep_report PRIVATE EPISWEEP_VERSION="${PROJECT_VERSION}")
