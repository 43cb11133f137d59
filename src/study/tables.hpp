#pragma once

#include <string>
#include <vector>

#include "output/staged_file.hpp"
#include "study/tally.hpp"

// The text of a study's results. docs/study.md describes the columns.
namespace episweep::study {

std::string scenarios_tsv(const Design& design);
std::string summary_tsv(const Design& design, const std::vector<Row>& rows);
std::string cvc_tsv(const Design& design, const std::vector<Row>& rows);
// `rows` are those of the scenarios, unpooled.
std::string odds_ratios_tsv(const Design& design, const std::vector<Row>& rows);
void write_replicates_tsv(StagedFile& file, const Design& design, const OutcomeGrid& outcomes);

// A line for each method, over all scenarios.
std::string printed_summary(const Design& design, const std::vector<Row>& rows);

}  // namespace episweep::study
