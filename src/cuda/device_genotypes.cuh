#pragma once

#include <optional>

#include "cuda/tensor/tensor_genotypes.cuh"
#include "cuda/window.hpp"

namespace episweep::gpu {

// A variant that selects subjects. Without a position it has one level, which everyone has.
struct Selector {
  std::int32_t position = -1;
  std::int32_t levels = 1;
  std::array<std::int32_t, 4> subject_counts{};  // [code]
  bool has_missing = false;
  bool is_screened = true;
};

// A window's genotypes in device memory, in each layout that the kernels read.
class DeviceGenotypes {
 public:
  // With `weights`, one of the last two is set, and otherwise neither.
  DeviceGenotypes(const Problem& problem, const ScreenWeights* weights, const DeviceSlots* slots,
                  const DeviceSegments* segments)
      : problem_(problem), weights_(weights), slots_(slots) {
    if (segments != nullptr) tensor_genotypes_.emplace(*segments);
  }

  std::size_t bytes_per_variable() const {
    std::size_t words = 0;
    for (const Variable& variable : problem_.variables()) words += variable.bits().size();
    const std::size_t code_words = slots_ == nullptr ? 0 : slots_->slots.occupied.size();
    return 8 * (words / problem_.size() + code_words) + sizeof(kernels::PackedVariable) + 16 +
           (tensor_genotypes_ ? tensor_genotypes_->get_bytes_per_variable() : 0);
  }

  void load(const Window& window, Stream& stream) {
    const std::vector<int> positions = window.positions();
    load_variables(positions, stream);
    if (weights_ != nullptr) describe_positions(positions, stream);
    if (tensor_genotypes_) tensor_genotypes_->load(view_, stream);
    if (slots_ == nullptr) return;
    strata_ = slots_->strata;
    strata_.positions = view_.size;
    strata_.codes = arrange_codes(view_, slots_->subject_in_slot, strata_.words, codes_, stream);
  }

  const kernels::Genotypes& view() const { return view_; }
  const kernels::Strata& strata() const { return strata_; }
  const TensorGenotypes& get_tensor_genotypes() const { return *tensor_genotypes_; }
  bool has_unscreened() const { return has_unscreened_; }
  const std::int32_t* lost_scale() const { return lost_scale_.data(); }
  std::span<const Selector> selectors() const { return selectors_; }

  // From the window's numbering of the variables to the problem's.
  Combination in_problem(Combination combination) const {
    for (int i = 0; i < combination.order; ++i) combination.variables[i] = indices_[combination.variables[i]];
    return combination;
  }

 private:
  void load_variables(const std::vector<int>& positions, Stream& stream) {
    std::vector<std::int32_t> variable_at(positions.size());
    std::ranges::transform(positions, variable_at.begin(),
                           [&](int position) { return problem_.variable_at()[position]; });
    indices_ = variable_at;
    std::ranges::sort(indices_);
    for (std::int32_t& index : variable_at)
      index = static_cast<std::int32_t>(std::ranges::lower_bound(indices_, index) - indices_.begin());

    std::vector<kernels::PackedVariable> packed;
    std::int64_t words = 0;
    for (const int index : indices_) {
      const Variable& variable = problem_.variables()[index];
      packed.push_back(
          {words, variable.planes(), variable.levels(), variable.states(), variable.commonest_level()});
      words += std::ssize(variable.bits());
    }
    view_ = {stream.upload(packed, variables_), bits_.reserve(words),
             stream.upload(variable_at, variable_at_), static_cast<int>(positions.size()),
             problem_.at(0).words()};

    // In chunks, so that the host needs no second copy of the cohort.
    constexpr std::size_t kChunkWords = 1 << 20;
    std::vector<std::uint64_t> chunk;
    std::uint64_t* to = bits_.data();
    for (const int index : indices_) {
      const auto bits = problem_.variables()[index].bits();
      chunk.insert(chunk.end(), bits.begin(), bits.end());
      if (chunk.size() < kChunkWords && index != indices_.back()) continue;
      stream.copy_in(to, chunk.data(), chunk.size());
      to += chunk.size();
      chunk.clear();
    }
  }

  void describe_positions(const std::vector<int>& positions, Stream& stream) {
    std::vector<std::int32_t> lost;
    selectors_.clear();
    for (const int position : positions) {
      const Variable& variable = problem_.at(position);
      lost.push_back(weights_->lost_scale[position]);
      Selector selector{static_cast<int>(selectors_.size()),
                        variable.levels(),
                        {},
                        variable.missing() > 0,
                        lost.back() != kUnscreened};
      for (int state = 0; selector.is_screened && state < variable.states(); ++state) {
        selector.subject_counts[kernels::encode_state(state, variable.levels(), variable.commonest_level())] =
            variable.count(state);
      }
      selectors_.push_back(selector);
    }
    has_unscreened_ = std::ranges::contains(lost, kUnscreened);
    stream.upload(lost, lost_scale_);
  }

  const Problem& problem_;
  const ScreenWeights* weights_;
  const DeviceSlots* slots_;
  std::optional<TensorGenotypes> tensor_genotypes_;
  bool has_unscreened_ = false;
  std::vector<std::int32_t> indices_;  // in the problem, ascending
  std::vector<Selector> selectors_;
  Buffer<kernels::PackedVariable> variables_;
  Buffer<std::uint64_t> bits_;
  Buffer<std::int32_t> variable_at_;
  Buffer<kernels::CodeWord> codes_;
  Buffer<std::int32_t> lost_scale_;
  kernels::Genotypes view_{};
  kernels::Strata strata_{};
};

}  // namespace episweep::gpu
