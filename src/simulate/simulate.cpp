#include "simulate/simulate.hpp"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <optional>
#include <string>

#include "output/overwrite.hpp"
#include "output/staged_file.hpp"
#include "simulate/population.hpp"
#include "simulate/sampler.hpp"
#include "simulate/trait.hpp"

namespace episweep {
namespace {

constexpr int kGroup = Sampler::kGroup;

int subjects_in(int group, const Scenario& scenario) {
  return std::min(kGroup, scenario.subjects() - kGroup * group);
}

std::string vacant(std::string path, const Scenario& scenario) {
  check_overwrite(path, {}, scenario.force);
  return path;
}

// A measurement or a status comes last, where `run` looks for it by default.
std::string trait_header(const Phenotype& phenotype) {
  std::string header;
  for (const Covariate& covariate : phenotype.covariates) header += covariate.name + '\t';
  return header + phenotype.name + (phenotype.kind == TraitKind::survival ? "\tevent\n" : "\n");
}

std::string trait_cells(const Phenotype& phenotype, int subject) {
  std::vector<double> cells;
  cells.reserve(phenotype.covariates.size() + 2);
  for (const Covariate& covariate : phenotype.covariates) cells.push_back(covariate.values[subject]);
  if (!phenotype.values.empty()) cells.push_back(phenotype.values[subject]);
  if (!phenotype.is_case.empty()) cells.push_back(phenotype.is_case[subject]);
  return fmt::format("{:.{}g}\n", fmt::join(cells, "\t"), kTraitDigits);
}

void write_table(const std::string& path, const Scenario& scenario, const Sampler& sampler) {
  StagedFile table(vacant(path, scenario));
  const Phenotype phenotype = draw_phenotype(scenario);
  for (int variant = 0; variant < scenario.variants; ++variant) table.write(variant_name(variant) + '\t');
  table.write(trait_header(phenotype));
  for (int group = 0; group < sampler.groups(); ++group) {
    std::array<std::string, kGroup> rows;
    for (int variant = 0; variant < scenario.variants; ++variant) {
      const Sampler::Calls calls = sampler.calls(variant, group);
      for (int i = 0; i < kGroup; ++i) {
        if (calls[i] == kMissingCall) {
          rows[i] += "NA";
        } else {
          rows[i] += static_cast<char>('0' + calls[i]);
        }
        rows[i] += '\t';
      }
    }
    for (int i = 0; i < subjects_in(group, scenario); ++i) {
      table.write(rows[i] += trait_cells(phenotype, kGroup * group + i));
    }
  }
  StagedFile::publish({&table});
}

void write_pheno(StagedFile& file, const Scenario& scenario) {
  const Phenotype phenotype = draw_phenotype(scenario);
  file.write("FID\tIID\t" + trait_header(phenotype));
  for (int subject = 0; subject < scenario.subjects(); ++subject) {
    file.write(fmt::format("{0}\t{0}\t{1}", subject + 1, trait_cells(phenotype, subject)));
  }
}

void write_plink(const std::string& prefix, const Scenario& scenario, const Sampler& sampler) {
  constexpr std::string_view kVariantMajorMagic = "\x6c\x1b\x01";
  constexpr std::array<unsigned, 4> kBedCode = {0b11, 0b10, 0b00, 0b01};  // allele 1 is the minor one
  constexpr int kNoPhenotype = -9;
  constexpr int kLinkedSpacing = 1000;
  StagedFile bed(vacant(prefix + ".bed", scenario));
  StagedFile bim(vacant(prefix + ".bim", scenario));
  StagedFile fam(vacant(prefix + ".fam", scenario));
  std::vector files = {&fam, &bim, &bed};
  std::optional<StagedFile> pheno;
  if (scenario.trait != TraitKind::two_class) {
    write_pheno(pheno.emplace(vacant(prefix + ".pheno", scenario)), scenario);
    files.insert(files.begin(), &*pheno);
  } else {
    check_overwrite(prefix + ".pheno", {}, scenario.force);
  }
  for (int subject = 0; subject < scenario.subjects(); ++subject) {
    const int status = scenario.is_case(subject) ? 2 : 1;
    fam.write(fmt::format("{0} {0} 0 0 0 {1}\n", subject + 1, pheno ? kNoPhenotype : status));
  }
  bed.write(kVariantMajorMagic);
  std::string row(sampler.groups(), '\0');
  // Unlinked variants lie as far apart as 32-bit positions allow, up to 10 Mb.
  const int spacing = std::min(10'000'000, 2'000'000'000 / scenario.variants);
  for (int variant = 0; variant < scenario.variants; ++variant) {
    const int in_block = scenario.linkage > 0 ? variant % scenario.linkage_block : 0;
    const int position = (variant - in_block + 1) * spacing + in_block * std::min(spacing, kLinkedSpacing);
    bim.write(fmt::format("1\t{}\t0\t{}\tA\tG\n", variant_name(variant), position));
    for (int group = 0; group < sampler.groups(); ++group) {
      const Sampler::Calls calls = sampler.calls(variant, group);
      unsigned byte = 0;
      for (int i = 0; i < subjects_in(group, scenario); ++i) byte |= kBedCode[calls[i]] << (2 * i);
      row[group] = static_cast<char>(byte);
    }
    bed.write(row);
  }
  // Beside the new genotypes, the earlier data's trait would be joined without an error.
  if (!pheno) back_up_file(prefix + ".pheno");
  StagedFile::publish(files);
}

}  // namespace

void simulate(const Scenario& scenario) {
  const Sampler sampler(scenario);
  std::string out = scenario.out.string();
  if (out.ends_with(".tsv") || out.ends_with(".tsv.gz")) {
    write_table(out, scenario, sampler);
  } else {
    if (scenario.out.extension() == ".bed") out.resize(out.rfind('.'));
    write_plink(out, scenario, sampler);
    out += scenario.trait == TraitKind::two_class ? ".bed, .bim and .fam" : ".bed, .bim, .fam and .pheno";
  }
  spdlog::info("Wrote {} subjects and {} variants to {}", scenario.subjects(), scenario.variants, out);
  const std::vector<std::string> causal = scenario.causal_names();
  spdlog::info("Causal variants: {}", causal.empty() ? "none" : fmt::to_string(fmt::join(causal, ", ")));
  if (!causal.empty()) {
    spdlog::info("In the population: prevalence {:.4g}, heritability {:.4g}", prevalence(scenario),
                 heritability(scenario));
  }
}

}  // namespace episweep
