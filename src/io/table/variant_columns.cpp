#include "io/table/variant_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cohort/subset.hpp"
#include "config/methods.hpp"
#include "episweep/error.hpp"
#include "io/text/text.hpp"
#include "io/variants/levels.hpp"

namespace episweep {
namespace {

constexpr int kMaxVariantLevels = 3;

// A column's calls over the analysed subjects: subject i has `calls[codes[i]]`.
struct CodedCalls {
  std::vector<Call> calls;
  std::vector<std::uint8_t> codes;
  std::vector<int> by_frequency;  // the codes of the calls that are present and not missing, commonest first
};

// N beside bases or pairs of alleles is a no call, but beside Y it is an answer, and beside H and L a level.
void blank_no_call_codes(std::span<Call> calls, bool is_minus_one_missing) {
  const bool has_alleles = std::ranges::any_of(calls, [](const Call& call) {
    return call.kind == Call::Kind::named_alleles ||
           (call.text.size() == 1 && std::string_view("ACGTBacgtb").contains(call.text));
  });
  std::ranges::replace_if(
      calls,
      [&](const Call& call) {
        return (has_alleles && upper_case(call.text) == "N") || (is_minus_one_missing && call.text == "-1");
      },
      Call{});
}

CodedCalls decode(const PackedColumn& column, const CallDictionary& dictionary, std::span<const int> rows,
                  const std::function<void(std::span<Call>)>& settle) {
  CodedCalls coded{.calls = {}, .codes = column.codes(), .by_frequency = {}};
  for (const int id : column.values()) coded.calls.push_back(dictionary[id]);
  settle(coded.calls);
  // An overflowed column stops early, and is only read to say what is wrong with it.
  if (!column.overflowed()) keep_only(coded.codes, rows);
  std::vector<int> counts(column.values().size());
  for (int code = 0; code < std::ssize(counts); ++code) {
    counts[code] = count_equal(coded.codes, code);
    if (counts[code] == 0) coded.calls[code] = {};
    if (coded.calls[code].kind != Call::Kind::missing) coded.by_frequency.push_back(code);
  }
  std::ranges::stable_sort(coded.by_frequency, std::greater{}, [&](int code) { return counts[code]; });
  return coded;
}

struct Fault {
  int code = 0;  // the call most likely to be at fault
  std::string message;
};

std::optional<Fault> find_stray_call(const CodedCalls& coded) {
  for (const int code : coded.by_frequency) {
    const Call& usual = coded.calls[coded.by_frequency.front()];
    if (coded.calls[code].kind == usual.kind) continue;
    return Fault{
        code, fmt::format("'{}' is not written like the column's other genotypes, such as '{}'. Correct it, "
                          "list it in `missing_genotypes`, or name the column in `factors` or `ignore`.",
                          coded.calls[code].text, usual.text)};
  }
  return std::nullopt;
}

// With three levels or fewer, a code such as 9 for no call would pass for a genotype.
std::optional<Fault> find_impossible_count(const CodedCalls& coded) {
  const auto has_call = [&](std::string_view text) {
    return std::ranges::contains(coded.calls, text, &Call::text);
  };
  if (!has_call("0") || !(has_call("1") || has_call("2"))) return std::nullopt;
  for (const int code : coded.by_frequency) {
    if (parse_number(coded.calls[code].text).value_or(0) <= 2) continue;
    return Fault{code, fmt::format("'{}' is not an allele count. List it in `missing_genotypes`, or name the "
                                   "column in `factors` or `ignore`.",
                                   coded.calls[code].text)};
  }
  return std::nullopt;
}

std::optional<Fault> find_fault(const Variable& variable, const CodedCalls& coded, bool overflowed) {
  if (!overflowed) {
    if (std::optional<Fault> stray = find_stray_call(coded)) return stray;
    if (variable.levels() <= kMaxVariantLevels) return std::nullopt;
  }
  // A code for no call may well be commoner than the rare homozygote.
  const int rarest = *std::find_if(coded.by_frequency.rbegin(), coded.by_frequency.rend(),
                                   [&](int code) { return !coded.calls[code].is_allele_count(); });
  return Fault{rarest,
               fmt::format("with '{}' the column has more than {} levels ({}). List codes for no call in "
                           "`missing_genotypes`, or name the column in `ignore`, `id_column`, `fold_column`, "
                           "`covariates` or `factors` (up to {} levels).",
                           coded.calls[rarest].text, kMaxVariantLevels, quote_some(variable.level_names()),
                           kMaxFactorLevels)};
}

}  // namespace

VariantColumns::VariantColumns(std::span<const int> indices, const Config& config)
    : infers_no_call_codes_(!has_version_1_defaults(config)),
      dictionary_(parse_genotype, list_missing_call_tokens(config)) {
  columns_.reserve(indices.size());
  for (const int index : indices) columns_.push_back({index, {}});
}

void VariantColumns::read(const StringList& cells) {
  for (Column& column : columns_) {
    if (!column.calls.overflowed()) column.calls.push_back(dictionary_.id_of(cells[column.index]));
  }
}

// Only such a column tells -1 for no call from the coding -1, 0, 1.
bool VariantColumns::has_minus_one_beside_two() const {
  return std::ranges::any_of(columns_, [&](const Column& column) {
    const auto has_call = [&](std::string_view text) {
      return std::ranges::any_of(column.calls.values(), [&](int id) { return dictionary_[id].text == text; });
    };
    return column.calls.values().size() <= kMaxVariantLevels + 2 && has_call("-1") && has_call("2");
  });
}

void VariantColumns::finish(const Sheet& sheet, std::span<const int> rows,
                            const std::function<void(int, Variable)>& take) {
  // One message names all faulty columns, so that the user need not find them one run at a time.
  const bool is_minus_one_missing = has_minus_one_beside_two();
  const auto settle = [&](std::span<Call> calls) {
    settle_column(calls);
    if (infers_no_call_codes_) blank_no_call_codes(calls, is_minus_one_missing);
  };
  std::string first_fault;
  std::vector<std::string> other_faulty;
  for (Column& column : columns_) {
    const std::string& name = sheet.header().names()[column.index];
    const bool overflowed = column.calls.overflowed();
    const CodedCalls coded = decode(std::exchange(column.calls, {}), dictionary_, rows, settle);
    Variable variable = make_variable(name, coded.calls, coded.codes, Variable::Kind::variant);

    std::optional<Fault> fault = find_fault(variable, coded, overflowed);
    if (!fault && infers_no_call_codes_) fault = find_impossible_count(coded);
    if (!fault) {
      take(column.index, std::move(variable));
    } else if (first_fault.empty()) {
      const int position = std::ranges::find(coded.codes, fault->code) - coded.codes.begin();
      first_fault = fmt::format("{}: {}", sheet.rows().place(overflowed ? position : rows[position], name),
                                fault->message);
    } else {
      other_faulty.push_back(name);
    }
  }
  if (first_fault.empty()) return;
  if (!other_faulty.empty())
    first_fault += fmt::format(" Check these columns too: {}.", quote_some(other_faulty));
  throw InputError(first_fault);
}

}  // namespace episweep
