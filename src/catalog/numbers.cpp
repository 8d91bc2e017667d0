#include "catalog/numbers.h"

#include <unordered_map>

#include "base/glob.h"
#include "base/text.h"

namespace frameowl::catalog {
namespace {

// "10 5%": either part may be left out.
Tolerance amounts_of(const Entry& entry, std::string_view key) {
  Tolerance amounts;
  for (std::string_view word : entry.list(key)) {
    const bool is_share = word.ends_with('%');
    const double amount = to_real(word.substr(0, word.size() - (is_share ? 1 : 0))).value();
    (is_share ? amounts.relative : amounts.absolute) = is_share ? amount / 100 : amount;
  }
  return amounts;
}

// `names` are in the order of the enum.
template <class Enum>
Enum choice_of(std::string_view name, std::initializer_list<std::string_view> names, Enum otherwise) {
  const auto* const found = std::find(names.begin(), names.end(), name);
  return found == names.end() ? otherwise : static_cast<Enum>(found - names.begin());
}

Number read_number(const Entry& entry, std::size_t rank) {
  return {.id = std::string(entry.id),
          .entry = &entry,
          .unit = entry.text("unit"),
          .better = choice_of(entry.text("better"), {"", "lower", "higher"}, Better::kNeither),
          .tolerance = amounts_of(entry, "tolerance"),
          .summary = choice_of(entry.text("summary"), {"mean", "sum", "max"}, Number::Summary::kMean),
          .primary = choice_of(entry.text("primary"), {"main", "totals", "work", "", "never"},
                               Number::Primary::kLastResort),
          .noise = amounts_of(entry, "noise").relative,
          .room = amounts_of(entry, "room"),
          .is_listed = entry.flag("listed", true),
          .rank = rank};
}

struct NumberIndex {
  NumberIndex() {
    for (const Entry& entry : of_runs.all()) all.push_back(read_number(entry, all.size()));
    for (const Entry& entry : live.all()) {
      Number& number = all.emplace_back(read_number(entry, all.size()));
      number.is_recorded = true;
      // A load near 0 has no tenth that matters, and nor has what is left of rounding.
      if (entry.text("tolerance").empty())
        number.tolerance = {number.is_total() || number.unit.starts_with('%') ? 1 : 0.001, 0.1};
    }
    for (const Number& number : all) {
      if (contains(number.id, "*")) {
        patterns.push_back(&number);
      } else {
        by_id.emplace(number.id, &number);
      }
    }
  }

  const Number* find(std::string_view id) const {
    const auto found = by_id.find(id);
    return found == by_id.end() ? nullptr : found->second;
  }

  const Table of_runs{"numbers"};
  const Table live{"metrics"};
  std::vector<Number> all;
  std::unordered_map<std::string_view, const Number*> by_id;
  std::vector<const Number*> patterns;
};

const NumberIndex& number_index() {
  static const NumberIndex index;
  return index;
}

// Of the entry that a number's star stands for, where a table has it.
Message title_in(std::string_view table, const std::string& subject) {
  const Entry* found = nullptr;
  if (table == "causes" || table == "findings" || table == "startup-phases") {
    static const Table causes("causes");
    static const Table findings("findings");
    static const Table phases("startup-phases");
    found = (table == "causes" ? causes : table == "findings" ? findings : phases).find(subject);
  }
  return found != nullptr ? found->words("title") : Message(subject);
}

// An extreme of a live metric, or one of its instances.
std::optional<Number> variant_of_metric(std::string_view id) {
  const bool is_extreme = id.ends_with(kMaxSuffix) || id.ends_with(kMinSuffix);
  const Number* const metric = number_index().find(id.substr(0, is_extreme ? id.rfind('.') : id.find('[')));
  if (metric == nullptr || !metric->is_recorded) return std::nullopt;
  Number number = *metric;
  number.id = id;
  number.subject = id.substr(metric->id.size() + (is_extreme ? 1 : 0));
  number.is_listed = false;
  number.primary = Number::Primary::kNever;
  if (is_extreme) number.summary = id.ends_with(kMaxSuffix) ? Number::Summary::kMax : Number::Summary::kMin;
  return number;
}

}  // namespace

Message Number::title() const {
  const Message own = entry->words("title", title_in(entry->text("of"), subject));
  return is_recorded && !subject.empty() ? say("{} {}", own, subject) : own;
}

std::vector<std::string_view> Number::sources() const {
  if (!is_recorded) return entry->list("sources");
  return {entry->text("group") == "frames" ? "frames" : "series"};
}

Number number_of(std::string_view id) {
  const NumberIndex& index = number_index();
  if (const Number* const exact = index.find(id)) return *exact;
  if (std::optional<Number> variant = variant_of_metric(id)) return *variant;
  const std::string name(id);
  // The last pattern fits all.
  Number number = **std::find_if(index.patterns.begin(), index.patterns.end() - 1,
                                 [&](const Number* one) { return matches_glob(one->id, name); });
  if (!number.entry->text("of").empty())
    number.subject = id.substr(number.id.find('*'), id.size() + 1 - number.id.size());
  number.id = name;
  return number;
}

std::vector<Number> numbers() {
  std::vector<Number> titled;
  for (const Number& number : number_index().all) {
    if (number.is_recorded || number.entry->text("title").empty()) continue;
    titled.push_back(number);
    if (contains(number.id, "*")) titled.back().subject = "*";
  }
  return titled;
}

}  // namespace frameowl::catalog
