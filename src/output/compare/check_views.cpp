#include <fmt/format.h>

#include "base/privacy.h"
#include "base/utf8.h"
#include "catalog/language.h"
#include "json/schema.h"
#include "json/values.h"
#include "output/compare/compare_views.h"
#include "output/compare/number_views.h"
#include "output/compare/reason_words.h"

namespace frameowl::compare {
namespace {

using Style = Page::Style;

constexpr Style kStyles[] = {Style::kGood, Style::kPlain, Style::kBad};
constexpr std::size_t kMostNamed = 5;

std::size_t count_limits(const CheckResult& result, Status status) {
  return std::ranges::count(result.limits, status, &LimitResult::status);
}

// It holds no text from a file but the names of metrics, so that it is safe in a chat.
Message headline(const CheckResult& result) {
  const Message all = say_count(static_cast<double>(result.limits.size()), "{} limit", "{} limits");
  if (result.status == Status::kPass) return say("PASS: {} kept", all);
  std::vector<Message> names;
  for (const LimitResult& one : result.limits) {
    // A section's name is the app's own text.
    const Message name = one.limit.name.starts_with("section.") ? Message(number_of(one.limit.name).entry->id)
                                                                : Message(one.limit.name);
    if (one.status == result.status && std::ranges::count(names, name) == 0 && names.size() <= kMostNamed)
      names.push_back(names.size() < kMostNamed ? name : Message("..."));
  }
  const bool failed = result.status == Status::kFail;
  if (names.empty())
    return failed ? say("FAIL: a run failed") : say("INCONCLUSIVE: a run is partial or cannot be judged");
  const std::size_t count = count_limits(result, result.status);
  return failed ? say("FAIL: {} of {} broken ({})", count, all, say_joined(names))
                : say("INCONCLUSIVE: {} of {} without the data to judge ({})", count, all, say_joined(names));
}

Message words_of(Status status) {
  const Message words[] = {say("pass"), say("inconclusive"), say("fail")};
  return words[static_cast<std::size_t>(status)];
}

// The parts that are not empty.
Message with_semicolons(const std::vector<Message>& parts) {
  Message all;
  for (const Message& part : parts) {
    if (!part.empty()) all = all.empty() ? part : say("{}; {}", all, part);
  }
  return all;
}

// A value that is a hair past its limit must not look equal to it.
std::pair<std::string, std::string> value_and_bound(const LimitResult& one) {
  const Quantity quantity(one.unit, one.bound.value_or(one.value ? *one.value : 0));
  const std::string value = one.value ? quantity.with_unit(*one.value) : "-";
  const std::string bound = one.bound ? quantity.with_unit(*one.bound) : "-";
  if (value != bound || one.status != Status::kFail) return {value, bound};
  return {exact_number(*one.value), exact_number(*one.bound)};
}

Message limit_text(const LimitResult& one) {
  const Limit& limit = one.limit;
  const std::string amount = value_and_bound(one).second;
  Message bound = !one.bound         ? Message()
                  : limit.is_upper() ? say("at most {}", amount)
                                     : say("at least {}", amount);
  if (!limit.needs_baseline()) return bound;
  const Message room = say("baseline {}{}{}", limit.is_upper() ? "+" : "-", exact_number(limit.amount),
                           limit.is_percent ? "%" : "");
  return bound.empty() ? room : say("{} ({})", bound, room);
}

Message reason_text(const LimitResult& one) {
  const bool is_missing = !one.value && one.reason != "no-such-scene";
  return is_missing ? say("not measured: {}", reason_words(one.reason)) : reason_words(one.reason);
}

std::string app_among_others(const LimitResult& one, const CheckResult& result) {
  return result.apps.size() > 1 ? one.app : "";
}

Message detail_of(const LimitResult& one, const CheckResult& result) {
  const bool has_choice = result.files.size() > 1 || one.runs > 1 || one.run != result.files.front();
  const bool several_devices =
      one.device != result.limits.front().device || one.device != result.limits.back().device;
  const Message run = !one.run.empty() ? Message(has_choice ? one.run : "")
                      : one.runs > 1   ? say("median of {}", one.runs)
                                       : Message();
  return with_semicolons(
      {reason_text(one), app_among_others(one, result), several_devices ? one.device : "", one.scene, run});
}

Json limit_json(const LimitResult& one) {
  return {{"name", one.limit.name},
          {"kind", one.limit.kind_name()},
          {"line", one.limit.line},
          {"app", text_or_null(one.app)},
          {"device", text_or_null(one.device)},
          {"scene", text_or_null(one.scene)},
          {"unit", one.unit},
          {"value", number_or_null(one.value)},
          {"limit", one.bound},
          {"baseline", one.baseline},
          {"runs", one.runs},
          {"run", text_or_null(one.run)},
          {"verdict", name_of(one.status)},
          {"reason", text_or_null(one.reason)}};
}

Json problem_json(const RunProblem& problem) {
  return {{"file", problem.file},
          {"kind", problem.kind},
          {"message", problem.message},
          {"verdict", name_of(problem.status)}};
}

std::string xml(const std::string& text) {
  std::string result;
  for (const char c : printable(for_others(text), ' ')) {
    if (std::string_view("<>&\"").find(c) != std::string_view::npos) {
      result += fmt::format("&#{};", static_cast<int>(c));
    } else {
      result += c;
    }
  }
  return result;
}

// What cannot be judged is an error, and not skipped: a skipped test passes.
std::string test_case(const std::string& group, const std::string& name, Status status,
                      const Message& message) {
  const std::string start = fmt::format(R"(    <testcase classname="{}" name="{}")", xml(group), xml(name));
  if (status == Status::kPass) return start + "/>\n";
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{2}</{1}>\n    </testcase>\n", start,
                     status == Status::kFail ? "failure" : "error", xml(catalog::spelled(message)));
}

}  // namespace

Page page_of(const CheckResult& result) {
  Page page;
  const Style style = kStyles[static_cast<std::size_t>(result.status)];
  page.heading(headline(result), style == Style::kPlain ? Style::kHeading : style);
  if (result.simulated) page.paragraph(say("SIMULATED: this is not a real phone's data."));
  if (!result.apps.empty())
    page.paragraph(say("App: {}", say_joined({result.apps.begin(), result.apps.end()})));
  for (const RunProblem& problem : result.problems)
    page.paragraph(say("In {}: {}", problem.file, problem.message));
  for (const Message& note : result.notes) page.paragraph(note);
  Page::Table table = {"llrll", {say("Result"), say("Metric"), say("Value"), say("Limit"), say("Where")}};
  for (const Status status : {Status::kFail, Status::kInconclusive, Status::kPass}) {
    for (const LimitResult& one : result.limits) {
      if (one.status != status) continue;
      table.rows.push_back({{words_of(status), one.limit.name, value_and_bound(one).first, limit_text(one),
                             detail_of(one, result)},
                            status == Status::kFail ? Style::kBad : Style::kPlain});
    }
  }
  if (std::ranges::all_of(table.rows, [](const Page::Row& row) { return row.cells.back().empty(); }))
    table.headings.back() = {};
  page.table(std::move(table));
  return page;
}

Json to_json(const RunVerdict& verdict) {
  if (!verdict.check) return {};
  const auto limit = [](const LimitResult& one) -> Json {
    return {{"measure", number_json(number_of(one.limit.name))},
            {"of_target", one.limit.line == 0},
            {"at_most", one.limit.is_upper()},
            {"scene", text_or_null(one.scene)},
            {"value", number_or_null(one.value)},
            {"limit", one.limit.amount},
            {"verdict", name_of(one.status)},
            {"why", one.reason.empty() ? Message() : reason_text(one)}};
  };
  return {{"verdict", name_of(verdict.check->status)},
          {"target_fps", verdict.target_fps},
          {"problems", Json::array_of(verdict.check->problems, problem_json)},
          {"limits", Json::array_of(verdict.check->limits, limit)}};
}

Json to_json(const CheckResult& result) {
  return {{"schema", kJsonSchema},
          {"verdict", name_of(result.status)},
          {"text", result.simulated ? say("Frameowl (simulated data): {}", headline(result))
                                    : say("Frameowl: {}", headline(result))},
          {"simulated", result.simulated},
          {"files", Json::array_of(result.files)},
          {"apps", Json::array_of(result.apps)},
          {"problems", Json::array_of(result.problems, problem_json)},
          {"limits", Json::array_of(result.limits, limit_json)},
          {"notes", Json::array_of(result.notes)}};
}

std::string to_junit(const CheckResult& result) {
  std::string cases;
  for (const RunProblem& problem : result.problems)
    cases += test_case("frameowl.runs", fmt::format("{}: {}", problem.file, problem.kind), problem.status,
                       problem.message);
  for (const LimitResult& one : result.limits) {
    const Message message =
        say("{} is {}, and must be {}", one.limit.name,
            one.value ? Message(value_and_bound(one).first) : say("unknown"), limit_text(one));
    std::string group = "frameowl";
    for (const std::string& part : {app_among_others(one, result), one.device, one.scene})
      group += part.empty() ? "" : "." + part;
    cases += test_case(group, fmt::format("{} {}", one.limit.kind_name(), one.limit.name), one.status,
                       with_semicolons({message, detail_of(one, result)}));
  }
  const auto count = [&](Status status) {
    return count_limits(result, status) + std::ranges::count(result.problems, status, &RunProblem::status);
  };
  const std::string counts =
      fmt::format(R"(name="frameowl{}" tests="{}" failures="{}" errors="{}")",
                  result.simulated ? " (simulated data)" : "", result.limits.size() + result.problems.size(),
                  count(Status::kFail), count(Status::kInconclusive));
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}  "
      "</testsuite>\n</testsuites>\n",
      counts, cases);
}

}  // namespace frameowl::compare
