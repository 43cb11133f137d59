#include "cpu/lists/prefix.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace episweep {
namespace {

void subtract(std::int32_t* from, const std::int32_t* amounts, int count) {
  for (int i = 0; i < count; ++i) from[i] -= amounts[i];
}

}  // namespace

PrefixBuilder::PrefixBuilder(const Study& study, const ScreenWeights& weights, int row_words)
    : study_(study),
      weights_(weights),
      channels_(weights.channels()),
      splits_(study.splits()),
      row_shift_(std::countr_zero(static_cast<unsigned>(row_words))),
      untyped_(static_cast<std::size_t>(splits_) * channels_.size()) {}

Prefix PrefixBuilder::empty_prefix() {
  Prefix prefix;
  prefix.strata = splits_ * channels_.groups();
  for (int repeat = 0; repeat < study_.repeats; ++repeat) {
    for (int s = 0; s < study_.subjects; ++s) {
      prefix.key_of.push_back(study_.held_out_split(repeat, s) * channels_.groups() + weights_.group_of[s]);
    }
  }
  Members everyone;
  everyone.list_everyone(study_.subjects);
  sort_members(everyone, prefix.key_of, prefix);
  prefix.totals.resize(2 * untyped_.size());
  total_part(prefix, 0, prefix.totals.data());
  total_part(prefix, 0, prefix.totals.data() + untyped_.size());
  prefix.scale.resize(splits_);
  sum_training(prefix, 0, weights_.scale.data(), prefix.scale.data());
  return prefix;
}

void PrefixBuilder::extend(const Prefix& parent, const Variable& variable, const Members& members,
                           Prefix& prefix) {
  prefix.levels = variable.levels();
  prefix.counted_states = members.states();
  prefix.parent_cells = parent.cells();
  prefix.strata = parent.strata;
  sort_members(members, parent.key_of, prefix);

  const int width = channels_.size() * splits_;
  prefix.totals.resize(static_cast<std::size_t>(prefix.cells() + 1) * width);
  prefix.scale = parent.scale;
  std::int32_t* all = &prefix.totals[prefix.cells() * width];
  std::copy_n(&parent.totals[parent.cells() * width], width, all);
  for (int cell = 0; cell < parent.cells(); ++cell) {
    std::int32_t* commonest = &prefix.totals[cell * prefix.levels * width];
    std::copy_n(&parent.totals[cell * width], width, commonest);
    for (int state = 0; state < prefix.counted_states; ++state) {
      const bool typed = state + 1 < prefix.levels;
      std::int32_t* part = typed ? commonest + (state + 1) * width : untyped_.data();
      total_part(prefix, prefix.first_list(state, cell), part);
      subtract(commonest, part, width);
      if (typed) continue;
      subtract(all, part, width);
      sum_training(prefix, prefix.first_list(state, cell), weights_.scale.data(), part);
      subtract(prefix.scale.data(), part, splits_);
    }
  }
}

void PrefixBuilder::set_keys(const Prefix& parent, const Members& members, Prefix& prefix) const {
  const std::uint32_t strata = prefix.strata;
  const std::uint32_t untyped = prefix.cells();
  std::vector<std::uint32_t> renumbered((parent.cells() + 1) * strata);
  prefix.key_of.resize(parent.key_of.size());
  // Everyone gets the commonest level first, as state -1.
  for (int state = -1; state < members.states(); ++state) {
    for (std::uint32_t key = 0, cell = 0; key < renumbered.size(); ++cell) {
      const std::uint32_t child = state + 1 < prefix.levels ? cell * prefix.levels + state + 1 : untyped;
      for (std::uint32_t stratum = 0; stratum < strata; ++stratum) {
        renumbered[key++] = std::min(child, untyped) * strata + stratum;
      }
    }
    if (state < 0) {
      std::ranges::transform(parent.key_of, prefix.key_of.begin(),
                             [&](std::uint32_t key) { return renumbered[key]; });
      continue;
    }
    for (std::size_t start = 0; start < prefix.key_of.size(); start += study_.subjects) {
      for (const std::uint32_t s : members.of_state(state))
        prefix.key_of[start + s] = renumbered[parent.key_of[start + s]];
    }
  }
}

// A counting sort of the members into their lists, once for each repeat.
void PrefixBuilder::sort_members(const Members& members, const std::vector<std::uint32_t>& parent_keys,
                                 Prefix& prefix) {
  of_list_.assign(prefix.first_list(members.states(), 0), 0);
  places_.resize(std::max(places_.size(), members.all().size() * study_.repeats));
  Place* place = places_.data();
  const std::int32_t* sum_of = (channels_.has_sum ? weights_.sum_weights : weights_.scale).data();
  for (int repeat = 0; repeat < study_.repeats; ++repeat) {
    const std::uint32_t* key_of = &parent_keys[static_cast<std::size_t>(repeat) * study_.subjects];
    for (int state = 0; state < members.states(); ++state) {
      const std::uint32_t first = prefix.first_list(state, 0);
      std::uint64_t* of_key = &of_list_[first];
#pragma GCC unroll 4
      for (const std::uint32_t subject : members.of_state(state)) {
        const std::uint32_t key = key_of[subject];
        const std::uint64_t before = of_key[key];
        of_key[key] = before + (static_cast<std::uint64_t>(sum_of[subject]) << 32) + 1;
        *place++ = {first + key, static_cast<std::uint32_t>(before)};
      }
    }
  }

  prefix.starts.resize(of_list_.size() + 1);
  std::uint32_t* starts = prefix.starts.data();
  std::uint32_t end = 0;
  for (std::uint32_t* start = starts; const std::uint64_t list : of_list_) {
    end += (static_cast<std::uint32_t>(list) + kListPadding - 1) / kListPadding * kListPadding;
    *++start = end;
  }
  prefix.rows.assign(end + kListLookAhead, study_.subjects << row_shift_);

  std::uint32_t* rows = prefix.rows.data();
  const int shift = row_shift_;
  place = places_.data();
  for (int repeat = 0; repeat < study_.repeats; ++repeat) {
#pragma GCC unroll 4
    for (const std::uint32_t subject : members.all()) {
      rows[starts[place->list] + place->rank] = subject << shift;
      ++place;
    }
  }
  number_entries(prefix);
}

void PrefixBuilder::number_entries(Prefix& prefix) const {
  const int groups = channels_.groups();
  const int parts = prefix.parts();
  const int splits = splits_;
  prefix.entry_of.resize(static_cast<std::size_t>(splits) * parts);
  prefix.list_of_entry.resize(prefix.entry_of.size() + 1);
  const std::uint32_t* starts = prefix.starts.data();
  std::size_t entries = 1;
  for (int part = 0; part < parts; ++part) {
    const int first = prefix.first_list(part % prefix.counted_states, part / prefix.counted_states);
    const bool counts_all = channels_.sum_differs_by_split && starts[first] != starts[first + prefix.strata];
    for (int split = 0, list = first; split < splits; ++split, list += groups) {
      const std::size_t is_counted = counts_all || starts[list] != starts[list + groups] ? 1 : 0;
      prefix.entry_of[split * parts + part] = entries * is_counted;
      prefix.list_of_entry[entries] = list;
      entries += is_counted;
    }
  }
  prefix.list_of_entry.resize(entries);
}

// Writes [channel][split] for the training subjects of the part that was sorted last.
void PrefixBuilder::total_part(const Prefix& prefix, int first_list, std::int32_t* channels) const {
  const int groups = channels_.groups();
  const int splits = splits_;
  const auto [first_weight, second_weight] = weights_.class_weights;
  for (int channel = 0; channel < channels_.counts; ++channel, channels += splits) {
    const std::uint64_t* pair = &of_list_[first_list + 2 * channel];
    for (int split = 0; split < splits; ++split, pair += groups) {
      channels[split] = static_cast<int>(pair[0]) * first_weight + static_cast<int>(pair[1]) * second_weight;
    }
    folds_to_training(channels);
  }
  if (channels_.sum_differs_by_split) {
    for (int split = 0; split < splits; ++split) {
      channels[split] = sum_lists(prefix, first_list, study_.folds * groups, weights_.sum_weights_of(split));
    }
  } else if (channels_.has_sum) {
    const std::uint64_t* lists = &of_list_[first_list];
    for (int split = 0; split < splits; ++split, lists += groups) {
      channels[split] = static_cast<std::int32_t>((lists[0] + (groups > 1 ? lists[1] : 0)) >> 32);
    }
    folds_to_training(channels);
  }
}

void PrefixBuilder::sum_training(const Prefix& prefix, int first_list, const std::int32_t* weights,
                                 std::int32_t* sums) const {
  const int groups = channels_.groups();
  for (int split = 0; split < splits_; ++split)
    sums[split] = sum_lists(prefix, first_list + split * groups, groups, weights);
  folds_to_training(sums);
}

std::int32_t PrefixBuilder::sum_lists(const Prefix& prefix, int first, int count,
                                      const std::int32_t* weights) const {
  std::int32_t sum = 0;
  for (std::uint32_t block = prefix.starts[first]; block < prefix.starts[first + count];
       block += kListPadding) {
    for (int i = 0; i < kListPadding; ++i) sum += weights[prefix.rows[block + i] >> row_shift_];
  }
  return sum;
}

void PrefixBuilder::folds_to_training(std::int32_t* sums) const {
  const std::int32_t total = std::accumulate(sums, sums + study_.folds, 0);
  for (std::int32_t& sum : std::span(sums, splits_)) sum = total - sum;
}

}  // namespace episweep
