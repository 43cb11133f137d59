#include "support/naive_mdr.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace episweep::test::naive {
namespace {

using Genotype = std::vector<int>;

struct Content {
  double count = 0;
  double sum = 0;
};
using Table = std::map<Genotype, Content>;

Genotype genotype_of(const RandomStudy& study, const std::vector<int>& variables, int subject) {
  Genotype genotype;
  for (const int variable : variables) genotype.push_back(study.genotypes[variable][subject]);
  return genotype;
}

bool is_typed(const Genotype& genotype) { return std::ranges::count(genotype, -1) == 0; }

bool is_compatible(const Genotype& pattern, const Genotype& cell) {
  return std::ranges::equal(pattern, cell, [](int p, int c) { return p == -1 || p == c; });
}

Table empty_table(const RandomStudy& study, const std::vector<int>& variables) {
  Table table;
  table[{}];
  for (const int variable : variables) {
    std::set<int> levels(study.genotypes[variable].begin(), study.genotypes[variable].end());
    levels.erase(-1);
    Table longer;
    for (const auto& entry : table) {
      for (const int level : levels) {
        Genotype cell = entry.first;
        cell.push_back(level);
        longer[cell];
      }
    }
    table = longer;
  }
  return table;
}

Table class_table(const RandomStudy& study, const std::vector<int>& variables, const Subjects& training,
                  bool positive) {
  Table typed = empty_table(study, variables);
  Table patterns;
  for (const int s : training) {
    if ((study.residuals[s] > 0) != positive) continue;
    const Genotype genotype = genotype_of(study, variables, s);
    Content& content = (is_typed(genotype) ? typed : patterns)[genotype];
    content.count += 1;
    content.sum += study.residuals[s];
  }
  Table current = typed;
  for (int iteration = 0; iteration < study.recipe.em_iterations; ++iteration) {
    Table next = typed;
    for (const auto& [pattern, content] : patterns) {
      double total = 0;
      double cells = 0;
      for (const auto& [cell, x] : current) {
        if (!is_compatible(pattern, cell)) continue;
        total += x.count;
        cells += 1;
      }
      for (const auto& [cell, x] : current) {
        if (!is_compatible(pattern, cell)) continue;
        const double share = total > 0 ? x.count / total : 1 / cells;
        next[cell].count += content.count * share;
        next[cell].sum += content.sum * share;
      }
    }
    current = next;
  }
  return current;
}

struct LogRank {
  double excess = 0;
  double variance = 0;
};

LogRank log_rank(const RandomStudy& study, const Labels& labels, const Subjects& subjects) {
  std::set<double> event_times;
  for (const int s : subjects) {
    if (labels[s] >= 0 && study.residuals[s] > 0) event_times.insert(study.times[s]);
  }
  LogRank result;
  for (const double time : event_times) {
    double n = 0;
    double n_high = 0;
    double d = 0;
    double d_high = 0;
    for (const int s : subjects) {
      if (labels[s] < 0 || study.times[s] < time) continue;
      const double event = study.times[s] == time && study.residuals[s] > 0 ? 1 : 0;
      n += 1;
      n_high += labels[s];
      d += event;
      d_high += event * labels[s];
    }
    result.excess += d_high - d * n_high / n;
    if (n > 1) result.variance += d * n_high * (n - n_high) * (n - d) / (n * n * (n - 1));
  }
  return result;
}

template <typename IsHigh>
Labels label_subjects(const RandomStudy& study, const std::vector<int>& variables, IsHigh is_high) {
  Labels labels;
  for (const int s : everyone(study)) {
    const Genotype genotype = genotype_of(study, variables, s);
    labels.push_back(is_typed(genotype) ? static_cast<int>(is_high(genotype)) : -1);
  }
  return labels;
}

double t_statistic(const std::vector<double>& high, const std::vector<double>& low) {
  if (high.empty() || low.empty()) return 0;
  const auto size = [](const std::vector<double>& group) { return static_cast<double>(group.size()); };
  const auto mean = [&](const std::vector<double>& group) {
    return std::reduce(group.begin(), group.end()) / size(group);
  };
  double squares = 0;
  for (const auto* group : {&high, &low}) {
    const double centre = mean(*group);
    for (const double r : *group) squares += (r - centre) * (r - centre);
  }
  const double variance = squares / (size(high) + size(low) - 2);
  return (mean(high) - mean(low)) / std::sqrt(variance * (1 / size(high) + 1 / size(low)));
}

}  // namespace

Subjects everyone(const RandomStudy& study) {
  Subjects subjects(study.recipe.subjects);
  std::iota(subjects.begin(), subjects.end(), 0);
  return subjects;
}

Subjects training_subjects(const RandomStudy& study, int split) {
  Subjects subjects = everyone(study);
  const auto& fold_of = study.folds.of_subject[split / study.folds.count];
  std::erase_if(subjects, [&](int s) { return fold_of[s] == split % study.folds.count; });
  return subjects;
}

Labels label(const RandomStudy& study, const std::vector<int>& variables, const Subjects& training) {
  const Table positives = class_table(study, variables, training, true);
  const Table others = class_table(study, variables, training, false);
  double all_positives = 0;
  double all_others = 0;
  double all_sum = 0;
  for (const auto& [cell, content] : positives) {
    all_positives += content.count;
    all_others += others.at(cell).count;
    all_sum += content.sum + others.at(cell).sum;
  }
  const auto& r = study.residuals;
  const double tolerance =
      1e-9 * std::sqrt(std::inner_product(r.begin(), r.end(), r.begin(), 0.0) / study.recipe.subjects);

  std::map<Genotype, bool> is_high;
  for (const auto& [cell, a] : positives) {
    const Content b = others.at(cell);
    const Statistic statistic = study.recipe.statistic;
    if (statistic == Statistic::mdr) {
      is_high[cell] = a.count * all_others >= b.count * all_positives * (1 - 1e-9);
    } else if (statistic == Statistic::qmdr) {
      is_high[cell] =
          a.sum + b.sum - (a.count + b.count) * all_sum / (all_positives + all_others) > tolerance;
    } else if (statistic == Statistic::surv) {
      const Labels in_cell =
          label_subjects(study, variables, [&](const Genotype& other) { return other == cell; });
      is_high[cell] = log_rank(study, in_cell, training).excess > tolerance;
    } else {
      is_high[cell] = a.sum + b.sum > tolerance;
    }
  }
  return label_subjects(study, variables, [&](const Genotype& cell) { return is_high.at(cell); });
}

double score(const RandomStudy& study, const Labels& labels, const Subjects& subjects) {
  if (study.recipe.statistic == Statistic::surv) {
    const LogRank test = log_rank(study, labels, subjects);
    return test.variance > 0 ? test.excess * std::abs(test.excess) / test.variance : 0;
  }
  std::vector<double> groups[2];
  double right[2] = {};
  double all[2] = {};
  for (const int s : subjects) {
    if (labels[s] < 0) continue;
    const double r = study.residuals[s];
    const int positive = r > 0 ? 1 : 0;
    const double weight = study.recipe.statistic == Statistic::gmdr ? std::abs(r) : 1;
    groups[labels[s]].push_back(r);
    all[positive] += weight;
    if (labels[s] == positive) right[positive] += weight;
  }
  if (study.recipe.statistic == Statistic::qmdr) return t_statistic(groups[1], groups[0]);
  return all[0] > 0 && all[1] > 0 ? (right[0] / all[0] + right[1] / all[1]) / 2 : 0.5;
}

std::vector<std::vector<int>> combinations(int variables, int order) {
  if (order == 0) return {std::vector<int>{}};
  std::vector<std::vector<int>> all;
  for (const std::vector<int>& shorter : combinations(variables, order - 1)) {
    for (int next = shorter.empty() ? 0 : shorter.back() + 1; next < variables; ++next) {
      all.push_back(shorter);
      all.back().push_back(next);
    }
  }
  return all;
}

}  // namespace episweep::test::naive
