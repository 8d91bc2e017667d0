#include <algorithm>
#include <utility>

#include "catalog/engines.h"
#include "output/analysis/time_use_parts.h"

namespace frameowl::summary_text {
namespace {

constexpr std::size_t kSectionsShown = 6;
constexpr std::size_t kOnOneLine = 3;
// With fewer, the 95th percentile is little but the longest.
constexpr std::size_t kFewestCallsForP95 = 20;

Message thread_words(const std::string& name, std::size_t threads) {
  if (name == "main") return say("UI thread");
  const Message shown = name.empty() ? say("unnamed threads") : name;
  return threads > 1 ? Message(shown + fmt::format(" x{}", threads)) : shown;
}

void add_sections(TerminalText& out, const std::vector<Section>& sections, const catalog::Engine* engine) {
  if (sections.empty()) return;
  // The app's code runs inside the steps of an engine that marks them, so those say as much as its own.
  const bool has_steps = engine != nullptr && !engine->entry.text("step_slices").empty();
  const auto cells = [](const Message& total, const Message& self, const Message& calls, const Message& p95) {
    return "  " + right_aligned(total, 9) + right_aligned(self, 9) + right_aligned(calls, 7) +
           right_aligned(p95, 8) + "  ";
  };
  out.line(cells(say("total ms"), say("self ms"), say("calls"), "P95 ms"), say("section"), Style::kFaint);
  // Half of the rows are kept for the app's own, since it is those that its authors can change.
  std::vector<const Section*> shown;
  for (const bool only_own : {true, false}) {
    for (const Section& section : sections) {
      if (shown.size() == (only_own ? kSectionsShown / 2 : kSectionsShown) ||
          section.total < sections.front().total / 100)
        break;
      if ((section.is_own || has_steps || !only_own) && std::ranges::count(shown, &section) == 0)
        shown.push_back(&section);
    }
  }
  std::ranges::sort(shown);
  for (const Section* section : shown) {
    out.line(
        cells(grouped_ms(section->total), grouped_ms(section->self), std::to_string(section->calls.size()),
              section->calls.size() >= kFewestCallsForP95 ? grouped_ms(section->p95) : "-"),
        say("{} ({})", shortened(section->name), thread_words(section->thread, 1)));
  }
  add_remainder(out, sections.size(), shown.size());
}

void add_cpu(TerminalText& out, const TimeUse& use) {
  if (use.threads.empty()) return;
  std::vector<Message> busiest;
  Nanos running = 0;
  for (const ThreadUse& threads : use.threads) running += threads.running;
  for (const ThreadUse& threads : first_few(use.threads, kOnOneLine))
    busiest.push_back(thread_words(threads.name, threads.threads) + (" " + grouped_ms(threads.running)));
  out.labelled("CPU", say("{} ms: {}", grouped_ms(running), say_joined(busiest)));
  out.labelled(say("Threads"), say("{:.0f} ran, {:.0f} of them short-lived; {:.0f} wake-ups, {:.1f} a second",
                                   *use.active_threads, *use.short_lived_threads, *use.wakeups,
                                   *use.wakeups / to_seconds(use.scheduling_seen)));
}

// A line for each of the few that matter, with `label` before the first.
template <class Describe>
void add_waits(TerminalText& out, Message label, const std::vector<Waits>& list, const Describe& describe) {
  for (const Waits& waits : first_few(list, kOnOneLine)) {
    if (waits.total < std::max(kMillisecond, list.front().total / 10)) break;
    const Message share =
        waits.on_main_thread > 0
            ? say("{} ms, {} on the UI thread", grouped_ms(waits.total), grouped_ms(waits.on_main_thread))
            : Message(grouped_ms(waits.total) + " ms");
    out.labelled(std::exchange(label, {}), say_joined({describe(waits), share}));
  }
}

Message binder_words(const Waits& calls) {
  const Message server = calls.party.empty() ? say("an unnamed process") : shortened(calls.party);
  return say("{}: {}", calls.place.empty() ? server : say("{} ({})", server, calls.place),
             say_count(calls.count, "{} call", "{} calls"));
}

Message lock_words(const Waits& waits) {
  const Message thread = waits.party.empty() ? say("unnamed threads") : say("thread \"{}\"", waits.party);
  return say("{}: {}", waits.place.empty() ? thread : shortened(waits.place),
             say_count(waits.count, "{} wait", "{} waits"));
}

}  // namespace

void add_what_stands_out(TerminalText& out, const App& app, std::vector<Finding>& findings) {
  const auto leads = [&](const Finding& finding) {
    return finding.stands_out && std::ranges::count(app.processes, finding.process) > 0;
  };
  if (std::ranges::none_of(findings, leads)) return;
  out.blank_line();
  out.line("  ", say("What stands out"), Style::kHeading);
  Message latest_remedy;
  for (const Finding& finding : findings) {
    if (!leads(finding)) continue;
    out.line("  - ", finding.observation + fmt::format(" [{}]", finding.id));
    if (std::exchange(latest_remedy, finding.remedy) != finding.remedy)
      out.line("    ", finding.remedy, Style::kGood);
  }
  std::erase_if(findings, leads);
}

void add_time_use(TerminalText& out, const App& app) {
  if (!app.time_use || (app.time_use->sections.empty() && app.time_use->threads.empty())) return;
  const TimeUse& use = *app.time_use;
  out.blank_line();
  out.line("  ", say("Where the time went"), Style::kHeading);
  add_sections(out, use.sections, app.engine);
  add_cpu(out, use);
  add_waits(out, "Binder", use.binder, binder_words);
  add_waits(out, say("Lock owners"), use.locks, lock_words);
  if (use.collections.count > 0) {
    out.labelled("GC", say_joined({say_count(use.collections.count, "{} collection", "{} collections"),
                                   grouped_ms(use.collections.total) + " ms"}));
  }
  if (use.main_thread_io.total >= kMillisecond)
    out.labelled("I/O", say("the UI thread waited {} ms for storage", grouped_ms(use.main_thread_io.total)));
}

}  // namespace frameowl::summary_text
