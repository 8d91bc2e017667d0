#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <set>
#include <sstream>

#include "gate/compare/steps.h"

namespace frameowl::compare {
namespace {

constexpr double kRefreshMargin = 0.03;
constexpr double kCelsiusMargin = 3;
constexpr double kLengthMargin = 0.1;
constexpr double kCoverageMargin = 0.1;
constexpr std::size_t kMostNamed = 5;

using Texts = std::set<std::string>;

// Of the runs that have a number.
template <class Get>
std::optional<double> mean_of(const Trials& runs, const Get& get) {
  double sum = 0;
  double count = 0;
  for (const Trial* run : runs) {
    const std::optional<double> value = std::invoke(get, *run);
    sum += value.value_or(0);
    count += value ? 1 : 0;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

template <class Items>
Message some_of(const Items& texts) {
  if (texts.empty()) return say("not known");
  const std::size_t named = std::min(texts.size(), kMostNamed);
  const Message first = say_joined({texts.begin(), std::next(texts.begin(), named)});
  return named < texts.size() ? say("{} and {} more", first, texts.size() - named) : first;
}

// A benchmark's own conditions keep their names.
Message condition_name(const std::string& name) {
  const std::map<std::string_view, Message> names = {{"app", say("app")},
                                                     {"compile state", say("compile state")},
                                                     {"connection", say("connection")},
                                                     {"device", say("device")},
                                                     {"frame source", say("frame source")},
                                                     {"start-up", say("start-up")},
                                                     {"kind of file", say("kind of file")},
                                                     {"target_fps", say("target frame rate")},
                                                     {"throttling", say("throttling")}};
  return names.contains(name) ? names.at(name) : Message(name);
}

Texts conditions_of(const Trials& runs, const std::string& name) {
  Texts texts;
  for (const Trial* run : runs) {
    const auto found = run->conditions.find(name);
    if (found != run->conditions.end() && !found->second.empty()) texts.insert(found->second);
  }
  return texts;
}

// A config is a list of words, too long to show whole.
Texts words_not_in_all(const Texts& configs) {
  std::map<std::string, std::size_t> counts;
  for (const std::string& config : configs) {
    std::istringstream words(config);
    for (std::string word; words >> word;) ++counts[word];
  }
  Texts words;
  for (const auto& [word, count] : counts) {
    if (count < configs.size()) words.insert(word);
  }
  return words;
}

Message values_text(const Texts& values) { return values == Texts{"-"} ? say("none") : some_of(values); }

void warn_of_condition(const Sides& sides, const std::string& name, std::vector<Warning>& warnings) {
  const Texts before = conditions_of(sides.before, name);
  const Texts after = conditions_of(sides.after, name);
  Texts all = before;
  all.insert(after.begin(), after.end());
  if (all.size() < 2) return;
  warnings.push_back(
      {boost::replace_all_copy(boost::replace_all_copy(name, " ", "-"), "_", "-"),
       name == "config" ? say("The config differs. Only some runs have: {}.", some_of(words_not_in_all(all)))
                        : say("The runs differ in {}. Before: {}. After: {}.", condition_name(name),
                              values_text(before), values_text(after))});
  if (name != "compile state") return;
  warnings.back().message =
      say("{} Compiled code runs faster, so give both the same: `adb shell cmd package compile -f -m "
          "speed-profile APP`.",
          warnings.back().message);
}

void warn_of_refresh_rate(const Sides& sides, std::vector<Warning>& warnings) {
  std::set<double> rates;
  const auto rounded = [&](const Trials& runs) {
    Texts texts;
    for (const Trial* run : runs) {
      const Measured hz = run->value_of("refresh_hz").value;
      if (hz) texts.insert(fmt::format("{:.0f} Hz", *rates.insert(*hz).first));
    }
    return some_of(texts);
  };
  const Message before = rounded(sides.before);
  const Message after = rounded(sides.after);
  if (rates.empty() || *rates.rbegin() <= *rates.begin() * (1 + kRefreshMargin)) return;
  warnings.push_back(
      {"refresh-rate", say("The refresh rate differs. Before: {}. After: {}.", before, after)});
}

std::vector<Message> unevenly_covered(const Sides& sides, const Part& part) {
  std::vector<Message> titles;
  for (const MetricChange& metric : part.metrics) {
    // A section or a phase that one side lacks is no lack of data.
    if (!metric.number.subject.empty() && !metric.number.id.starts_with("finding.")) continue;
    const auto coverage = [&](const Trial& run) {
      const Value& value = run.value_of(metric.number.id);
      return std::optional(value.value ? value.coverage : 0);
    };
    if (std::abs(*mean_of(sides.before, coverage) - *mean_of(sides.after, coverage)) > kCoverageMargin)
      titles.push_back(metric.number.title());
  }
  return titles;
}

bool lengths_are_known(const Sides& sides) {
  return std::ranges::all_of(sides.before, &Trial::length_is_known) &&
         std::ranges::all_of(sides.after, &Trial::length_is_known);
}

}  // namespace

bool lengths_differ(double before, double after) {
  return std::abs(after - before) > kLengthMargin * std::max(before, after);
}

void warn_of_conditions(const Sides& sides, std::vector<Warning>& warnings) {
  Texts names;
  for (const Trials* runs : {&sides.before, &sides.after}) {
    for (const Trial* run : *runs) {
      for (const auto& [name, text] : run->conditions) names.insert(name);
    }
  }
  for (const std::string& name : names) warn_of_condition(sides, name, warnings);
  warn_of_refresh_rate(sides, warnings);
  if (!lengths_are_known(sides))
    warnings.push_back(
        {"length", say("An export does not say how long it ran, so the runs are taken to be equally long. "
                       "For rates, give --to SECONDS.")});
  const std::optional<double> before = mean_of(sides.before, &Trial::celsius);
  const std::optional<double> after = mean_of(sides.after, &Trial::celsius);
  if (before && after && std::abs(*after - *before) > kCelsiusMargin) {
    warnings.push_back(
        {"temperature",
         say("The phone started at {:.1f} °C before, and at {:.1f} °C after. Record with --cool-to.", *before,
             *after)});
  }
}

void warn_of_part(const Sides& sides, const Part& part, std::vector<Warning>& warnings) {
  if (sides.before.empty() || sides.after.empty()) {
    const Message what = part.scene.empty() ? say("a whole run") : say("\"{}\"", part.scene);
    warnings.push_back({"scene", sides.before.empty() ? say("Only the runs after have {}.", what)
                                                      : say("Only the runs before have {}.", what)});
    return;
  }
  const auto warn = [&](const char* kind, const Message& text) {
    warnings.push_back({kind, part.scene.empty() ? text : say("In \"{}\": {}", part.scene, text)});
  };
  const std::optional<double> before = mean_of(sides.before, &Trial::seconds);
  const std::optional<double> after = mean_of(sides.after, &Trial::seconds);
  if (lengths_are_known(sides) && before && after && lengths_differ(*before, *after)) {
    warn("length", say("A run lasts {:.1f} s before and {:.1f} s after, so a count or a sum is judged only "
                       "where it changed by more than that explains.",
                       *before, *after));
  }
  if (const std::vector<Message> titles = unevenly_covered(sides, part); !titles.empty())
    warn("coverage", say("One side has less data for {}.", some_of(titles)));
  if (!part.drew_less) return;
  warn("drew-less",
       say("A run drew {:.0f} frames before and {:.0f} after. An app that draws less also has less "
           "to be late with, and uses less.",
           mean_of(sides.before, &Trial::frames_drawn).value_or(0),
           mean_of(sides.after, &Trial::frames_drawn).value_or(0)));
}

}  // namespace frameowl::compare
