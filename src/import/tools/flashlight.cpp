// The results of `flashlight test` and `flashlight measure`: iterations, each with a measure every half
// second.
#include "import/formats.h"
#include "import/tools/figures.h"
#include "import/tools/json_file.h"
#include "import/trace_coverage.h"

namespace frameowl::tools {
namespace {

Error bad_flashlight(const Message& why) {
  return {Error::Kind::kInput, say("is not a whole result of Flashlight: {}", why),
          say("Give the file that flashlight test --resultsFilePath wrote.")};
}

struct FlashlightMeans {
  Average fps;
  Average cpu;
  Average ui_cpu;
  Average js_cpu;
  Average ram;

  void add(const Json& measure) {
    fps.add(number_of(member(measure, "fps")));
    ram.add(number_of(member(measure, "ram")));
    const Json& threads = member(member(measure, "cpu"), "perName");
    if (!threads.is_object()) return;
    Average all;
    for (const Json& percent : threads) all.add(number_of(percent));
    cpu.add(all.total());
    ui_cpu.add(number_of(member(threads, "UI Thread")));
    js_cpu.add(number_of(member(threads, threads.contains("mqt_v_js") ? "mqt_v_js" : "mqt_js")));
  }
};

Run read_flashlight(ByteSource& source, unsigned) {
  constexpr std::size_t kMaxIterations = 10'000;
  const Json root = read_json(source, bad_flashlight);
  const Json& iterations = member(root, "iterations");
  if (!iterations.is_array()) throw bad_flashlight(say("it lists no iteration with measures"));
  if (iterations.size() > kMaxIterations)
    throw bad_flashlight(say("it has more than the limit of {} iterations", kMaxIterations));
  Run run;
  FlashlightMeans of_all;
  std::uint32_t kept = 0;
  for (const Json& iteration : iterations) {
    const Json& measures = member(iteration, "measures");
    // Flashlight runs a failed iteration again, and leaves it out of its own report too.
    if (text_of(member(iteration, "status")) == "FAILURE" || !measures.is_array() || measures.empty())
      continue;
    FlashlightMeans means;
    for (const Json& measure : measures) {
      means.add(measure);
      of_all.add(measure);
    }
    add_figure(run, "flashlight_fps", means.fps.mean(), kept);
    add_figure(run, "flashlight_cpu_percent", means.cpu.mean(), kept);
    add_figure(run, "flashlight_ui_cpu_percent", means.ui_cpu.mean(), kept);
    add_figure(run, "flashlight_js_cpu_percent", means.js_cpu.mean(), kept);
    add_figure(run, "flashlight_ram_mb", means.ram.mean(), kept);
    if (const std::optional<double> ms = number_of(member(iteration, "time")); ms > 0)
      add_figure(run, "flashlight_runtime_ms", ms, kept);
    ++kept;
  }
  if (run.tallies.empty()) throw bad_flashlight(say("it lists no iteration with measures"));
  add_figure(run, "flashlight_mean_fps", of_all.fps.mean());
  add_figure(run, "flashlight_measures", std::max(of_all.fps.count, of_all.cpu.count));

  // Its name is that of the build as a rule, so two results are of one test whatever their names.
  run.processes.push_back({.name = run.strings.intern("Flashlight")});
  run.capture.format = "flashlight";
  if (const std::string name = text_of(member(root, "name")); !name.empty()) {
    run.capture.tags["build"] = name;
    run.capture.remarks.push_back(say("Flashlight calls this result \"{}\".", name));
  }
  if (kept < iterations.size()) {
    run.capture.remarks.push_back(
        say("Iterations that failed or have no measures were left out: {}.", iterations.size() - kept));
  }
  if (text_of(member(root, "status")) == "FAILURE")
    run.capture.failures.push_back(say("Flashlight says that the test failed").english());
  observe_rows(run, {Source::kFrames});
  return run;
}

bool looks_like_flashlight(std::string_view head) {
  return is_json_with(head, "\"iterations\"") && is_json_with(head, "\"measures\"");
}

}  // namespace
}  // namespace frameowl::tools

namespace frameowl {
extern const FormatReader kFlashlightReader = {
    .is_text = true, .recognises = tools::looks_like_flashlight, .read = tools::read_flashlight};
}  // namespace frameowl
