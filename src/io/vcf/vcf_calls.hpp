#pragma once

#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>
#include <vector>

#include "io/vcf/vcf_reader.hpp"

namespace episweep {

// The calls of one record at a time: from its genotypes (GT) or, without them, its dosages (DS).
class VcfCalls {
 public:
  // `subjects` are the samples to decode.
  // With `checks_calls`, a polyploid record is an error, and a reference call without reads is missing, as
  // GATK writes 0/0 for no call.
  VcfCalls(std::span<const int> subjects, bool checks_calls)
      : subjects_(subjects), checks_calls_(checks_calls) {}

  // False if the reader's record has neither field.
  bool load(const VcfReader& reader);
  // Each subject's copies of an ALT allele, numbered from 1, or kNoCall.
  void count(int allele, std::vector<std::uint8_t>& copies) const;

  void log_summary() const;

 private:
  // htslib grows the array with realloc.
  template <typename Value>
  struct Field {
    Field() = default;
    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;
    ~Field() { std::free(values); }

    std::span<Value> of(int sample) const { return {values + std::size_t{width} * sample, width}; }

    Value* values = nullptr;
    int capacity = 0;
    unsigned width = 0;  // values per sample; 0 if the record lacks the field
  };

  void blank_odd_genotypes(const VcfReader& reader);

  void find_calls_without_reads(const VcfReader& reader);

  std::span<const int> subjects_;
  bool checks_calls_;
  std::vector<int> samples_without_reads_;
  std::int64_t zero_depth_call_count_ = 0;
  std::span<const std::int8_t> plain_genotypes_;  // spares most records the copy into `genotypes_`
  Field<std::int32_t> genotypes_;
  Field<float> dosages_;
  std::int64_t dosage_records_ = 0;
  std::int64_t odd_calls_ = 0;
  std::string first_odd_call_;
};

}  // namespace episweep
