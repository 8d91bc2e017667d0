#include <filesystem>
#include <set>

#include "gate/compare/steps.h"

// What a comparison's headline names.
namespace frameowl::compare {
namespace {

constexpr std::size_t kMostOfAKind = 2;
// A single incident says little unless it is this long, and this much of what its side lost.
constexpr double kNotableMs = 50;
constexpr double kNotableShare = 0.2;

bool is_in_all(const Trials& runs, const std::string& id, bool present) {
  return !runs.empty() && std::ranges::all_of(runs, [&](const Trial* run) {
    const Value& value = run->value_of(id);
    return run->doubt_about(value).empty() && (*value.value > 0) == present;
  });
}

// What `runs` have and `others` lack. `side` is that of `runs`.
std::vector<Message> only_in(const Trials& runs, const Trials& others, const Part& part,
                             CauseChange::Side CauseChange::* side, CauseChange::Fate fate) {
  std::vector<Message> news;
  double all_ms = 0;
  for (const CauseChange& cause : part.causes) all_ms += (cause.*side).lost_ms;
  std::set<std::string> named;
  for (const CauseChange& change : part.culprits) {
    const double ms = (change.*side).lost_ms;
    const bool is_notable = ms >= kNotableShare * all_ms && (change.certain || ms >= kNotableMs);
    if (change.fate == fate && is_notable && news.size() < kMostOfAKind &&
        named.insert(change.culprit.english()).second)
      news.push_back(change.culprit);
  }
  for (const std::string& section : costly_sections(runs, kMostOfAKind)) {
    const auto tells_of_it = [&](const std::string& text) { return text.find(section) != std::string::npos; };
    if (is_in_all(others, section_value_name(section, "count"), false) &&
        std::ranges::none_of(named, tells_of_it))
      news.push_back(say("the section {}", section));
  }
  for (const MetricChange& metric : part.metrics) {
    const std::string& id = metric.number.id;
    if (id.starts_with("finding.") && is_in_all(runs, id, true) && is_in_all(others, id, false))
      news.push_back(say("the finding {}", metric.number.subject));
  }
  return news;
}

std::set<std::string> builds_in(const Trials& runs) {
  std::set<std::string> builds;
  for (const Trial* run : runs) builds.insert(run->build);
  return builds;
}

// Without its whole path, since a report is passed on.
Message files_name(const std::vector<std::string>& files, bool with_folder) {
  const std::filesystem::path first = files.front();
  const std::filesystem::path folder = first.parent_path().filename();
  const std::string name = (with_folder ? folder / first.filename() : first.filename()).generic_string();
  return files.size() == 1 ? Message(name) : say("{} and {} more", name, files.size() - 1);
}

}  // namespace

void find_news(const Sides& sides, Part& part) {
  part.gone = only_in(sides.before, sides.after, part, &CauseChange::before, CauseChange::Fate::kGone);
  part.came = only_in(sides.after, sides.before, part, &CauseChange::after, CauseChange::Fate::kNew);
}

void name_sides(const Sides& sides, Comparison& comparison) {
  const std::set<std::string> before = builds_in(sides.before);
  const std::set<std::string> after = builds_in(sides.after);
  const bool by_build = before != after && !before.contains("") && !after.contains("");
  const bool with_folder =
      files_name(comparison.before.files, false) == files_name(comparison.after.files, false);
  for (const auto& [side, builds] : {std::pair(&comparison.before, &before), {&comparison.after, &after}}) {
    side->name = by_build ? say("build {}", say_joined({builds->begin(), builds->end()}))
                          : files_name(side->files, with_folder);
  }
}

}  // namespace frameowl::compare
