#include <fmt/format.h>

#include <algorithm>

#include "base/words.h"
#include "output/analysis/text_parts.h"

namespace frameowl::summary_text {
namespace {

Measured find_value(const std::vector<NamedValue>& values, std::string_view name) {
  const auto found = std::ranges::find(values, name, &NamedValue::name);
  return found == values.end() ? Measured() : found->value;
}

// Such as "median 19 ms, P90 65, P99 300", of those that it has.
std::string percentiles(const App& app, std::string_view prefix, std::string_view suffix, int decimals) {
  std::vector<std::string> parts;
  for (const int percent : {50, 90, 95, 99}) {
    const Measured value = value_of(app, fmt::format("{}p{}{}", prefix, percent, suffix));
    if (!value) continue;
    parts.push_back(fmt::format("{} {}{}", percent == 50 ? "median" : fmt::format("P{}", percent),
                                number(value, decimals), parts.empty() && suffix == "_ms" ? " ms" : ""));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

void add_gfxinfo(TerminalText& out, const App& app) {
  if (const std::string durations = percentiles(app, "frame_duration_", "_ms", 1); !durations.empty())
    out.line("  Duration    ", durations);
  const Measured share = value_of(app, "janky_percent");
  if (!share) return;
  out.line("  Totals      ", fmt::format("{} of {} janky ({:.1f}%) since the app's start or the last reset",
                                         number(value_of(app, "janky_frames"), 0),
                                         counted(*value_of(app, "total_frames"), "frame"), *share));
  const std::string indent(14, ' ');
  for (const auto& [prefix, title] : {std::pair("gfxinfo_", "duration"), std::pair("gpu_", "on the GPU")}) {
    if (const std::string text = percentiles(app, prefix, "_ms", 0); !text.empty())
      out.line(indent, fmt::format("{}: {}", title, text));
  }
  std::vector<std::string> reasons;
  for (const auto& [name, title] :
       {std::pair("slow_ui_thread", "slow UI thread"), std::pair("missed_vsync", "missed vsync"),
        std::pair("slow_bitmap_uploads", "slow bitmap uploads"),
        std::pair("slow_draw_commands", "slow draw commands")}) {
    if (const Measured count = value_of(app, name); count && *count > 0)
      reasons.push_back(fmt::format("{} {:.0f}", title, *count));
  }
  if (!reasons.empty()) out.line(indent, fmt::format("Android's reasons: {}", fmt::join(reasons, ", ")));
}

std::string rate_text(const App& app, const std::string& name, std::string_view unit) {
  const Measured exact = value_of(app, name);
  const Measured rate = exact ? exact : value_of(app, name + "_at_most");
  if (!rate) return "the run's length is not known";
  return fmt::format("{}{:.1f} {} over {}{} s", exact ? "" : "at most ", *rate, unit,
                     exact ? "" : "at least ", number(value_of(app, "observed_s")));
}

void add_delays(TerminalText& out, const App& app) {
  if (const Measured hitches = value_of(app, "hitches"); hitches && *hitches > 0) {
    out.line("  Hitches     ",
             fmt::format("{} ms in all, longest {}; ratio {}", number(value_of(app, "hitch_time_ms")),
                         number(value_of(app, "hitch_max_ms")), rate_text(app, "hitch_time_ratio", "ms/s")));
    out.line(std::string(14, ' '),
             "Apple calls under 5 ms/s good and over 10 poor, counting only time in animations.",
             TerminalText::Style::kFaint);
  }
  if (const Measured hangs = value_of(app, "hangs"); hangs && *hangs > 0) {
    out.line("  Hangs       ",
             fmt::format("{} ms in all, longest {}; rate {}", number(value_of(app, "hang_time_ms"), 0),
                         number(value_of(app, "hang_max_ms"), 0), rate_text(app, "hang_rate", "s/h")));
  }
}

// Such as "3.1 to 3.4".
std::string spread_of(const App& app, std::string_view name) {
  std::vector<double> values;
  for (const std::vector<NamedValue>& iteration : app.iterations) {
    if (const Measured value = find_value(iteration, name)) values.push_back(*value);
  }
  const Distribution all(std::move(values));
  return fmt::format("{} to {}", number(all.percentile(0)), number(all.max()));
}

void add_benchmark(TerminalText& out, const App& app) {
  constexpr std::size_t kWidestName = 48;
  std::size_t width = 0;
  for (const NamedValue& named : app.more_values)
    width = std::max(width, std::min(named.name.size(), kWidestName));
  const auto row = [&](std::string_view name, std::string_view all, std::string_view each) {
    return fmt::format("{:<{}}  {:>10}  {}", name, width, all, each);
  };
  out.line("  ", row("", "of all", "by iteration"), TerminalText::Style::kFaint);
  for (const auto& [name, value] : app.more_values)
    out.line("  ", row(name, number(value), spread_of(app, name)));
}

}  // namespace

Measured value_of(const App& app, std::string_view name) { return find_value(app.more_values, name); }

void add_reported_values(TerminalText& out, const App& app) {
  if (!app.iterations.empty()) return add_benchmark(out, app);
  add_gfxinfo(out, app);
  add_delays(out, app);
}

}  // namespace frameowl::summary_text
