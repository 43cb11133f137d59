#include "report/report.hpp"

#include "report/figures/figures.hpp"
#include "report/page/names.hpp"
#include "report/page/page.hpp"
#include "report/sections/sections.hpp"

namespace episweep {

std::string report_html(const Results& results, const Cohort& cohort, const Config& config) {
  using namespace report;
  const Findings findings{results, cohort, config};
  return page(
      fmt::format("MDR search for {}: {}", shortened(cohort.phenotype.name), cohort.phenotype.summary()),
      answer(findings) + render_warnings(results.warnings),
      {{"model", "Best model", model_section(results.best, findings)},
       {"permutations", "Permutation test", permutation_histogram(findings)},
       {"orders", "Scores by order", orders_section(findings)},
       {"network", "Interaction network", interaction_network(findings)},
       {"top", "Top models", top_lists(findings)},
       {"data", "Data and filters", data_section(findings)},
       {"null-model", "Null model", null_model_section(findings)},
       {"methods", "Methods", methods_section(findings)}});
}

}  // namespace episweep
