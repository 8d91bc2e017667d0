#include <fmt/format.h>

#include <algorithm>

#include "output/analysis/text_parts.h"

namespace frameowl::summary_text {
namespace {

Measured find_value(const std::vector<NamedValue>& values, std::string_view name) {
  const auto found = std::ranges::find(values, name, &NamedValue::name);
  return found == values.end() ? Measured() : found->value;
}

// Such as "median 19 ms, P90 65, P99 300", of those that it has.
Message percentiles(const App& app, std::string_view prefix, int decimals) {
  std::vector<Message> parts;
  for (const int percent : {50, 90, 95, 99}) {
    const Measured value = value_of(app, fmt::format("{}p{}_ms", prefix, percent));
    if (!value) continue;
    const std::string time = number(value, decimals) + (parts.empty() ? " ms" : "");
    parts.push_back(percent == 50 ? say("median {}", time) : fmt::format("P{} {}", percent, time));
  }
  return say_joined(parts);
}

void add_gfxinfo(TerminalText& out, const App& app) {
  if (const Message durations = percentiles(app, "frame_duration_", 1); !durations.empty())
    out.labelled(say("Duration"), durations);
  const Measured share = value_of(app, "janky_percent");
  if (!share) return;
  out.labelled(say("Totals"),
               say("{} of {} janky ({:.1f}%) since the app's start or the last reset",
                   number(value_of(app, "janky_frames"), 0),
                   say_count(*value_of(app, "total_frames"), "{} frame", "{} frames"), *share));
  if (const Message times = percentiles(app, "gfxinfo_", 0); !times.empty())
    out.labelled("", say("duration: {}", times));
  if (const Message times = percentiles(app, "gpu_", 0); !times.empty())
    out.labelled("", say("on the GPU: {}", times));
  std::vector<Message> reasons;
  for (const auto& [name, title] :
       {std::pair("slow_ui_thread", say("slow UI thread")), std::pair("missed_vsync", say("missed vsync")),
        std::pair("slow_bitmap_uploads", say("slow bitmap uploads")),
        std::pair("slow_draw_commands", say("slow draw commands"))}) {
    if (const Measured count = value_of(app, name); count && *count > 0)
      reasons.push_back(title + " " + number(count, 0));
  }
  if (!reasons.empty()) out.labelled("", say("Android's reasons: {}", say_joined(reasons)));
}

Message rate_text(const App& app, const std::string& name, std::string_view unit) {
  const std::string observed = number(value_of(app, "observed_s"));
  if (const Measured rate = value_of(app, name)) return say("{:.1f} {} over {} s", *rate, unit, observed);
  if (const Measured rate = value_of(app, name + "_at_most"))
    return say("at most {:.1f} {} over at least {} s", *rate, unit, observed);
  return say("the run's length is not known");
}

void add_delays(TerminalText& out, const App& app) {
  if (const Measured hitches = value_of(app, "hitches"); hitches && *hitches > 0) {
    out.labelled(say("Hitches"),
                 say("{} ms in all, longest {}; ratio {}", number(value_of(app, "hitch_time_ms")),
                     number(value_of(app, "hitch_max_ms")), rate_text(app, "hitch_time_ratio", "ms/s")));
    out.labelled("", say("Apple calls under 5 ms/s good and over 10 poor, counting only time in animations."),
                 Style::kFaint);
  }
  if (const Measured hangs = value_of(app, "hangs"); hangs && *hangs > 0) {
    out.labelled(say("Hangs"),
                 say("{} ms in all, longest {}; rate {}", number(value_of(app, "hang_time_ms"), 0),
                     number(value_of(app, "hang_max_ms"), 0), rate_text(app, "hang_rate", "s/h")));
  }
}

// Such as "3.1 to 3.4".
Message spread_of(const App& app, std::string_view name) {
  std::vector<double> values;
  for (const std::vector<NamedValue>& iteration : app.iterations) {
    if (const Measured value = find_value(iteration, name)) values.push_back(*value);
  }
  if (values.empty()) return {};
  const Distribution all(std::move(values));
  return say("{} to {}", number(all.percentile(0)), number(all.max()));
}

void add_benchmark(TerminalText& out, const App& app) {
  constexpr std::size_t kWidestName = 48;
  std::size_t width = 0;
  for (const NamedValue& named : app.more_values)
    width = std::max(width, std::min(named.name.size(), kWidestName));
  const auto row = [&](std::string_view name, const Message& all, const Message& each) {
    return left_aligned(name, width) + "  " + right_aligned(all, 10) + "  " + each;
  };
  out.line("  ", row("", say("of all"), say("by iteration")), Style::kFaint);
  for (const auto& [name, value] : app.more_values)
    out.line("  ", row(name, number(value), spread_of(app, name)));
}

}  // namespace

Measured value_of(const App& app, std::string_view name) { return find_value(app.more_values, name); }

void add_phone_tools_values(TerminalText& out, const App& app) {
  if (!app.iterations.empty()) return add_benchmark(out, app);
  add_gfxinfo(out, app);
  add_delays(out, app);
}

}  // namespace frameowl::summary_text
