#include <set>

#include "gate/budget/budget.h"

namespace frameowl::compare {
namespace {

using Groups = std::map<std::string, Trials>;

// To the millionth, as `analyze --json` gives it: a number copied from there is a limit that the run keeps.
double excess(double value, double bound, const Limit& limit) {
  const double over = limit.is_upper() ? value - bound : bound - value;
  return std::abs(over) <= 5e-7 ? 0 : over;
}

// Tells each run's app by the fullest name that it can stand for, whatever the order of the runs.
class Apps {
 public:
  Apps(const Trials& runs, const Trials& baseline) {
    for (const Trials* some : {&runs, &baseline}) {
      for (const Trial* run : *some) by_name_[run->app] = run;
    }
  }

  // Its own name if it could be either of two apps.
  const std::string& of(const Trial& run) const {
    const Trial* fullest = &run;
    for (const auto& [name, other] : by_name_) {
      if (name.size() <= run.app.size() || !may_be_of_one_app(run, *other)) continue;
      if (!may_be_of_one_app(*fullest, *other)) return run.app;
      if (name.size() > fullest->app.size()) fullest = other;
    }
    return fullest->app;
  }

 private:
  std::map<std::string_view, const Trial*> by_name_;
};

// Notes the first run that cannot be trusted in `result`.
Measured median_of(const Trials& runs, LimitResult& result) {
  std::vector<double> values;
  for (const Trial* run : runs) {
    const Value& value = run->value_of(result.limit.name);
    if (value.value) values.push_back(*value.value);
    if (!result.reason.empty()) continue;
    result.reason = run->doubt_about(value);
    if (!result.reason.empty()) result.run = run->label;
  }
  return values.empty() ? Measured::missing(result.reason) : Distribution(std::move(values)).median();
}

void judge_median(const Trials& runs, const Trials& baseline, LimitResult& result) {
  const Limit& limit = result.limit;
  result.value = median_of(runs, result);
  if (limit.needs_baseline()) {
    if (const Measured base = median_of(baseline, result)) {
      const double room = limit.is_percent ? std::abs(*base) * limit.amount / 100 : limit.amount;
      result.baseline = *base;
      result.bound = limit.is_upper() ? *base + room : *base - room;
    } else if (result.reason.empty()) {
      result.reason = "no-baseline";
    }
  }
  if (result.reason.empty())
    result.status = excess(*result.value, *result.bound, limit) > 0 ? Status::kFail : Status::kPass;
}

// Whether more data could only take the number further past the limit.
bool only_worsens(const Limit& limit) {
  using enum Number::Summary;
  const Number::Summary summary = number_of(limit.name).summary;
  return limit.is_upper() ? summary == kSum || summary == kMax : summary == kMin;
}

// A run that breaks the limit comes before one that cannot tell, and that before the closest of the rest.
void judge_each(const Trials& runs, LimitResult& result) {
  const bool stays_broken = only_worsens(result.limit);
  const auto badness = [&](const Trial* run) {
    const Value& value = run->value_of(result.limit.name);
    const double over = value.value ? excess(*value.value, *result.bound, result.limit) : 0;
    if (!run->doubt_about(value).empty() && !(over > 0 && stays_broken))
      return std::pair(Status::kInconclusive, over);
    return std::pair(over > 0 ? Status::kFail : Status::kPass, over);
  };
  const Trial& worst = *std::ranges::max(runs, {}, badness);
  result.status = badness(&worst).first;
  result.value = worst.value_of(result.limit.name).value;
  if (result.status != Status::kFail) result.reason = worst.doubt_about(worst.value_of(result.limit.name));
  result.run = worst.label;
}

bool limits_the_same(const Limit& one, const Limit& other) {
  return one.name == other.name && one.kind == other.kind;
}

// Those that hold on that device. One for the device takes the place of the same one for all.
std::vector<Limit> limits_for(const Budget& budget, std::string_view device) {
  std::vector<Limit> own;
  std::ranges::copy_if(budget.limits, std::back_inserter(own), [&](const Limit& limit) {
    return !limit.device.empty() && matches(limit.device, device);
  });
  std::vector<Limit> limits;
  std::ranges::copy_if(budget.limits, std::back_inserter(limits), [&](const Limit& limit) {
    return limit.device.empty() && std::ranges::none_of(own, [&](const Limit& other) {
             return limits_the_same(limit, other) && limit.scene == other.scene;
           });
  });
  limits.insert(limits.end(), own.begin(), own.end());
  return limits;
}

// By scene. A limit without a scene is on whole runs, and on each benchmark that has its number and no limit
// of its own.
Groups groups_for(const Limit& limit, const std::vector<Limit>& limits, const Trials& runs,
                  const Trials& baseline) {
  Groups groups;
  for (const Trial* run : runs) {
    const bool fits =
        limit.scene.empty() ? !run->is_part : !run->scene.empty() && matches(limit.scene, run->scene);
    if (fits) groups[run->scene].push_back(run);
  }
  if (!limit.scene.empty()) return groups;
  const auto lacks_it = [&](const auto& group) {
    const auto has_it = [&](const Trial* run) {
      return run->scene == group.first && run->values.contains(limit.name);
    };
    return !group.first.empty() && !has_it(group.second.front()) && std::ranges::none_of(baseline, has_it);
  };
  if (!std::ranges::all_of(groups, lacks_it)) std::erase_if(groups, lacks_it);
  std::erase_if(groups, [&](const auto& group) {
    return !group.first.empty() && std::ranges::any_of(limits, [&](const Limit& other) {
      return limits_the_same(limit, other) && !other.scene.empty() && matches(other.scene, group.first);
    });
  });
  return groups;
}

// A run that never reached the scene, or null. Benchmarks may lie in several files, so one of them will do.
const Trial* lacking_scene(const Groups& groups, const Trials& runs) {
  if (groups.empty()) return runs.front();
  std::set<std::string_view> reached;
  for (const auto& [scene, visits] : groups) {
    for (const Trial* visit : visits) reached.insert(visit->file);
  }
  const auto found = std::ranges::find_if(
      runs, [&](const Trial* run) { return run->scene.empty() && !reached.contains(run->file); });
  return found == runs.end() ? nullptr : *found;
}

// A benchmark that only the baseline has would else pass by its absence.
void note_vanished(const Trials& runs, const Trials& baseline, CheckResult& check) {
  std::set<std::string_view> seen;
  for (const Trial* run : runs) seen.insert(run->scene);
  for (const Trial* old : baseline) {
    if (old->is_part || old->scene.empty() || old->device != runs.front()->device ||
        !seen.insert(old->scene).second)
      continue;
    check.problems.push_back(
        {old->file, "no-such-scene", say("Only the baseline has {}.", old->scene), Status::kInconclusive});
  }
}

void check_device(const Budget& budget, const Trials& runs, const Trials& baseline, CheckResult& check) {
  const std::string& device = runs.front()->device;
  const std::vector<Limit> limits = limits_for(budget, device);
  const Apps apps(runs, baseline);
  if (std::ranges::any_of(limits, &Limit::needs_baseline)) note_vanished(runs, baseline, check);
  if (limits.empty()) {
    check.problems.push_back(
        {runs.front()->file, "no-limits", say("The budget has no limit for the device \"{}\".", device)});
  }
  for (const Limit& limit : limits) {
    LimitResult blank = {limit, device, limit.scene, number_of(limit.name).unit};
    if (!limit.needs_baseline()) blank.bound = limit.amount;
    const Groups groups = groups_for(limit, limits, runs, baseline);
    for (const auto& [scene, of_scene] : groups) {
      Groups by_app;
      for (const Trial* run : of_scene) by_app[apps.of(*run)].push_back(run);
      for (const auto& [app, group] : by_app) {
        LimitResult& result = check.limits.emplace_back(blank);
        result.app = app;
        result.scene = scene;
        result.runs = group.size();
        Trials base;
        std::ranges::copy_if(baseline, std::back_inserter(base), [&](const Trial* run) {
          return run->device == device && run->scene == result.scene && apps.of(*run) == result.app;
        });
        budget.by_median || limit.needs_baseline() ? judge_median(group, base, result)
                                                   : judge_each(group, result);
      }
    }
    if (const Trial* lacking = limit.scene.empty() ? nullptr : lacking_scene(groups, runs)) {
      blank.reason = "no-such-scene";
      blank.value = Measured::missing(blank.reason);
      blank.run = lacking->file;
      check.limits.push_back(blank);
    }
  }
}

void describe(const Trials& runs, CheckResult& check) {
  std::set<std::string_view> files;
  for (const Trial* run : runs) {
    for (const Problem& note : run->notes)
      check.notes.push_back(say("In {}: {}", run->place(), note.message));
    if (!files.insert(run->file).second) continue;
    check.files.push_back(run->file);
    if (!run->app.empty() && std::ranges::count(check.apps, run->app) == 0) check.apps.push_back(run->app);
    check.simulated |= run->simulated;
  }
}

// A loss in sources that no limit rests on is only a note.
void add_problems(const Trials& runs, CheckResult& check) {
  const auto is_touched = [](const LimitResult& one) { return one.status != Status::kPass; };
  const bool any_is_touched = std::ranges::any_of(check.limits, is_touched);
  std::set<std::string_view> files;
  std::vector<RunProblem> problems;
  for (const Trial* run : runs) {
    if (!files.insert(run->file).second) continue;
    for (const Problem& problem : run->problems) {
      if (problem.sources.empty() || any_is_touched) {
        problems.push_back(
            {run->file, problem.kind, problem.message, run->failed ? Status::kFail : Status::kInconclusive});
      } else {
        check.notes.push_back(say("In {}: {} No limit rests on that.", run->file, problem.message));
      }
    }
  }
  check.problems.insert(check.problems.begin(), problems.begin(), problems.end());
}

Message quoted_list(const std::set<std::string>& names) {
  std::vector<Message> quoted;
  quoted.reserve(names.size());
  for (const std::string& name : names) quoted.push_back(say("\"{}\"", name));
  return say_joined(quoted);
}

// A misspelt device, section or scene cannot be told from one that is absent today, so say what there is.
void add_notes(const Budget& budget, const Trials& runs, CheckResult& check) {
  std::set<std::string> devices;
  std::set<std::string> scenes;
  std::set<std::string> unused;
  std::set<std::string> uncalled;
  for (const Trial* run : runs) {
    devices.insert(run->device);
    if (!run->scene.empty()) scenes.insert(run->scene);
  }
  for (const Limit& limit : budget.limits) {
    const auto fits = [&](const std::string& device) { return matches(limit.device, device); };
    if (!limit.device.empty() && std::ranges::none_of(devices, fits)) unused.insert(limit.device);
    const auto has_it = [&](const Trial* run) { return run->values.contains(limit.name); };
    if (limit.name.starts_with("section.") && std::ranges::none_of(runs, has_it))
      uncalled.insert(number_of(limit.name).subject);
  }
  if (!unused.empty()) {
    check.notes.push_back(say("The limits for {} were not used: the runs are of {}.", quoted_list(unused),
                              quoted_list(devices)));
  }
  if (!uncalled.empty())
    check.notes.push_back(say("No run called the section {}. Check its name.", quoted_list(uncalled)));
  if (std::ranges::count(check.limits, "no-such-scene", &LimitResult::reason) == 0) return;
  check.notes.push_back(scenes.empty()
                            ? say("These files have no scenes. Start one with frameowl mark while recording.")
                            : say("The scenes are {}.", quoted_list(scenes)));
}

}  // namespace

CheckResult check_budget(const Budget& budget, const Trials& given, const Trials& given_baseline) {
  BenchmarkNames names(together(given, given_baseline));
  const Trials runs = names.apart(given);
  const Trials baseline = names.apart(given_baseline);
  CheckResult check;
  describe(runs, check);
  Groups by_device;
  for (const Trial* run : runs) by_device[run->device].push_back(run);
  for (const auto& [device, own] : by_device) check_device(budget, own, baseline, check);
  add_problems(runs, check);
  add_notes(budget, runs, check);
  for (const RunProblem& problem : check.problems) check.status = std::max(check.status, problem.status);
  for (const LimitResult& limit : check.limits) check.status = std::max(check.status, limit.status);
  return check;
}

}  // namespace frameowl::compare
