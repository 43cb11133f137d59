episweep_stage(study
  SOURCES analysis.cpp carry_out.cpp design.cpp design_keys.cpp dot_plot.cpp grid.cpp idle_settings.cpp journal.cpp
          json_object.cpp measures.cpp odds_ratios.cpp replicate.cpp statistics.cpp study_page.cpp tables.cpp
          tally.cpp warnings.cpp workers.cpp
  PUBLIC episweep_config episweep_simulate
  PRIVATE episweep_engine episweep_fit episweep_interpret episweep_output episweep_report spdlog::spdlog
          ${XXHASH_LIBRARY})
