episweep_stage(fit
  SOURCES aft.cpp algebra.cpp cell_cox.cpp cell_glm.cpp cell_regression.cpp cox.cpp design.cpp
          error_distribution.cpp linear.cpp logistic.cpp newton.cpp normal_scores.cpp residuals.cpp risk_model.cpp
          risk_sets.cpp subject_order.cpp submodel.cpp tails.cpp
  PUBLIC episweep_risk
  PRIVATE Boost::headers Eigen3::Eigen fmt::fmt spdlog::spdlog)
