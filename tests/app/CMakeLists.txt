episweep_test(app
  SOURCES bad_input_test.cpp bad_trait_test.cpp cpus_test.cpp limits_test.cpp methods_test.cpp plan_test.cpp
          process.cpp program.cpp progress_test.cpp public_data_test.cpp ranks_test.cpp rerun_test.cpp
          resume_test.cpp shards_test.cpp stored_formats_test.cpp study_files_test.cpp usage_test.cpp
          predict_test.cpp safe_defaults_test.cpp significance_test.cpp
  LIBRARIES episweep_app episweep_output)
target_compile_definitions(app_test PRIVATE EPISWEEP_PROGRAM="$<TARGET_FILE:episweep>")
add_dependencies(app_test episweep)

# Results of an independent brute-force program, which are not part of the repository.
add_test(NAME Expected.EveryMethod
  COMMAND sh -c [[test -e "$0" && exec "$0" "$@" || exit 77]]
          ${PROJECT_SOURCE_DIR}/../shared/check_expected.py $<TARGET_FILE:episweep>)
set_tests_properties(Expected.EveryMethod PROPERTIES LABELS app SKIP_RETURN_CODE 77)

# Unusual inputs and output directories, with the behaviour that each must have.
add_test(NAME Inputs.EveryCase
  COMMAND sh -c [[test -e "$0" && exec "$0" "$@" || exit 77]]
          ${PROJECT_SOURCE_DIR}/../shared/check_inputs.py $<TARGET_FILE:episweep>)
set_tests_properties(Inputs.EveryCase PROPERTIES LABELS app SKIP_RETURN_CODE 77)
