#include <set>

#include "gate/compare/steps.h"

namespace frameowl::compare {
namespace {

// Runs that draw fewer, such as those of a start-up, cannot be expected to have every statistic of frames.
constexpr double kFewFrames = 120;
constexpr const char* kMarkedTime = "main_thread_sections_ms";
constexpr std::size_t kMostDecidingSections = 5;

// A rate of events that no run had cannot show a change, and would take hours of runs to be called the same.
bool never_happened(const Trials& runs, const std::string& id) {
  return std::ranges::all_of(runs, [&](const Trial* run) {
    const Value& value = run->value_of(id);
    return value.value && *value.value == 0 && value.noise && value.noise->step;
  });
}

bool all_have(const Trials& runs, const std::string& id) {
  return std::ranges::all_of(runs,
                             [&](const Trial* run) { return static_cast<bool>(run->value_of(id).value); });
}

bool has_too_few_frames_for(const Trials& runs, const std::string& id) {
  const auto drew_few = [](const Trial* run) {
    const double frames = run->frames_drawn().value_or(0);
    return frames > 0 && frames < kFewFrames;
  };
  return number_of(id).entry->text("sources") == "frames" && !all_have(runs, id) &&
         std::ranges::all_of(runs, drew_few);
}

// The smallest and the largest.
Range range_in(const Trials& runs, const std::string& id) {
  Range range = {INFINITY, -INFINITY};
  for (const Trial* run : runs) {
    range.low = std::min(range.low, *run->value_of(id).value);
    range.high = std::max(range.high, *run->value_of(id).value);
  }
  return range;
}

// After minus before; 0 unless all runs have it.
double change_in(const Sides& sides, const std::string& id) {
  if (!all_have(sides.all(), id)) return 0;
  double change = 0;
  for (const Trial* run : sides.after)
    change += *run->value_of(id).value / static_cast<double>(sides.after.size());
  for (const Trial* run : sides.before)
    change -= *run->value_of(id).value / static_cast<double>(sides.before.size());
  return change;
}

// The UI thread's time in sections also changes when marks are put around work that was there before. So
// where the sides have other sections, what the thread really did must bear it out.
bool may_be_only_marks(const Sides& sides) {
  const auto names = [](const Trials& runs) {
    const std::vector<std::string> costly = costly_sections(runs, SIZE_MAX);
    return std::set(costly.begin(), costly.end());
  };
  const double marked = change_in(sides, kMarkedTime);
  const double worked = change_in(sides, "main_thread_cpu_ms") + change_in(sides, "main_thread_io_ms");
  const bool is_borne_out = 2 * worked * marked > marked * marked || change_in(sides, "stalls") * marked > 0;
  return names(sides.before) != names(sides.after) && !is_borne_out;
}

// Only what all runs have: a section that one side lacks may be a mark that was added or taken out.
std::vector<std::string> candidates_of(const Sides& sides, const std::vector<Number>& numbers) {
  const Trials runs = sides.all();
  std::vector<std::string> ids;
  for (const std::string& section : costly_sections(runs, kMostDecidingSections)) {
    const Range calls = range_in(runs, section_value_name(section, "count"));
    const bool is_steady = calls.low >= BlockBootstrap::kFewestValues && calls.low >= 0.8 * calls.high;
    ids.push_back(section_value_name(section, is_steady ? "mean_ms" : "total_ms"));
  }
  for (const Number& number : numbers) {
    if (number.primary != Number::Primary::kWork || number.id.starts_with("section.")) continue;
    if (number.id == kMarkedTime && may_be_only_marks(sides)) continue;
    // What stays below its tolerance in every run cannot have changed by more.
    if (all_have(runs, number.id) && range_in(runs, number.id).high > number.tolerance.absolute)
      ids.push_back(number.id);
  }
  return ids;
}

// Of the run that drew least.
struct Drawn {
  double frames = INFINITY;
  double per_second = INFINITY;
};

std::optional<Drawn> least_drawn(const Trials& runs) {
  Drawn least;
  for (const Trial* run : runs) {
    const std::optional<double> frames = run->frames_drawn();
    if (!frames) return std::nullopt;
    least.frames = std::min(least.frames, *frames);
    least.per_second = std::min(least.per_second, *frames / run->seconds.value_or(1));
  }
  return runs.empty() ? std::nullopt : std::optional(least);
}

}  // namespace

Choice choose_primaries(const Sides& sides, const std::vector<Number>& numbers) {
  const Trials runs = sides.all();
  Choice choice = {{}, candidates_of(sides, numbers)};
  std::vector<std::string> ids = telling_numbers(numbers);
  for (const auto has_nothing_to_say : {never_happened, has_too_few_frames_for}) {
    const auto is_mute = [&](const std::string& id) { return has_nothing_to_say(runs, id); };
    if (!choice.candidates.empty() || !std::ranges::all_of(ids, is_mute)) std::erase_if(ids, is_mute);
  }
  ids.resize(std::min(ids.size(), kMostPrimaries));
  for (std::string& id : ids) choice.primaries.push_back({std::move(id)});
  if (!ids.empty() || !choice.candidates.empty()) return choice;
  // An app that did next to nothing in all runs.
  for (const Number& number : numbers) {
    if (number.primary == Number::Primary::kWork && number.subject.empty() && number.id != kMarkedTime &&
        all_have(runs, number.id))
      choice.candidates.push_back(number.id);
  }
  return choice;
}

bool drew_far_less(const Trials& runs, const Trials& others) {
  constexpr double kFarLess = 0.7;
  constexpr double kLeastFewer = 30;
  const std::optional<Drawn> these = least_drawn(runs);
  const std::optional<Drawn> those = least_drawn(others);
  return these && those && these->frames < std::min(kFarLess * those->frames, those->frames - kLeastFewer) &&
         these->per_second < kFarLess * those->per_second;
}

}  // namespace frameowl::compare
