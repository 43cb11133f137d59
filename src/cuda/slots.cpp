#include "cuda/slots.hpp"

namespace episweep::gpu {
namespace {

constexpr int kSlotsPerWord = 32;

std::vector<std::int32_t> total_training_sets(const Study& study, const ScreenWeights& weights) {
  const Channels channels = weights.channels();
  std::vector<std::int32_t> totals(static_cast<std::size_t>(study.splits()) * (channels.size() + 1));
  for (int split = 0; split < study.splits(); ++split) {
    std::int32_t* total = &totals[split * (channels.size() + 1)];
    for (int s = 0; s < study.subjects; ++s) {
      if (!study.trains(split, s)) continue;
      if (channels.counts > 0)
        total[weights.group_of[s] / 2] += weights.class_weights[weights.group_of[s] % 2];
      if (channels.has_sum) total[channels.counts] += weights.sum_weights_of(split)[s];
      total[channels.size()] += weights.scale[s];
    }
  }
  return totals;
}

}  // namespace

Slots::Slots(const Study& study, const ScreenWeights& weights)
    : everyone(total_training_sets(study, weights)) {
  const Channels channels = weights.channels();
  std::vector<std::vector<int>> strata(static_cast<std::size_t>(study.splits()) * channels.groups());
  for (int repeat = 0; repeat < study.repeats; ++repeat) {
    for (int s = 0; s < study.subjects; ++s) {
      strata[study.held_out_split(repeat, s) * channels.groups() + weights.group_of[s]].push_back(s);
    }
  }
  first_word.push_back(0);
  for (const std::vector<int>& stratum : strata) {
    for (std::size_t i = 0; i < stratum.size(); ++i) {
      if (i % kSlotsPerWord == 0) occupied.push_back(0);
      occupied.back() |= 1U << (i % kSlotsPerWord);
    }
    subject_in_slot.insert(subject_in_slot.end(), stratum.begin(), stratum.end());
    subject_in_slot.resize(occupied.size() * kSlotsPerWord, -1);
    first_word.push_back(static_cast<std::int32_t>(occupied.size()));
  }

  if (!channels.has_sum) return;
  for (int fold = 0; fold < (channels.sum_differs_by_split ? study.folds : 1); ++fold) {
    for (int first = 0; first < study.splits(); first += study.folds) {
      const auto slot_of = [&](int split) {
        return std::size_t{kSlotsPerWord} * first_word[split * channels.groups()];
      };
      for (std::size_t slot = slot_of(first); slot < slot_of(first + study.folds); ++slot) {
        const int subject = subject_in_slot[slot];
        sum_weights.push_back(subject < 0 ? 0 : weights.sum_weights_of(first + fold)[subject]);
      }
    }
  }
}

}  // namespace episweep::gpu
