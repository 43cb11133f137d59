episweep_test(fit
  SOURCES convergence_test.cpp covariates_test.cpp error_distribution_test.cpp phenotypes.cpp
          reference_test.cpp residuals_test.cpp risk_model_test.cpp
  LIBRARIES episweep_fit nlohmann_json::nlohmann_json spdlog::spdlog)
