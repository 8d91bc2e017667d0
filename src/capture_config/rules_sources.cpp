#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "capture_config/repairs.h"
#include "capture_config/rules.h"
#include "capture_config/settings.h"

namespace frameowl::config {
namespace {

struct KnownSource {
  std::string_view name;
  // The block that this source reads, where a config is pointless without the pair.
  std::string_view settings;
  int first_android = 0;
};

constexpr auto kSources = std::to_array<KnownSource>({
    {kFtraceSource, "ftrace_config"},
    {"linux.process_stats", "process_stats_config"},
    {"linux.sys_stats", "sys_stats_config"},
    {"linux.system_info", "", 11},
    {"linux.perf", "perf_event_config", 11},
    {kFrameTimelineSource, "", kFrameTimelineAndroid},
    {"android.packages_list", "packages_list_config"},
    {"android.log", "android_log_config"},
    {"android.power", "android_power_config"},
    {"android.heapprofd", "heapprofd_config"},
    {"android.java_hprof", "", 11},
    {"android.gpu.memory", "", 12},
    {"android.polled_state", "android_polled_state_config", 11},
    {"android.game_interventions", "", 13},
    {"android.network_packets", "network_packet_trace_config", 14},
    {"android.surfaceflinger.layers", "surfaceflinger_layers_config", 14},
    {"android.surfaceflinger.transactions", "surfaceflinger_transactions_config", 14},
    {"android.input.inputevent", "android_input_event_config", 15},
    {"android.protolog", "protolog_config", 15},
    {"track_event"},
});

constexpr std::string_view kOtherSources =
    "linux.inode_file_map linux.sysfs_power linux.frozen_ftrace linux.systemd_journald "
    "android.surfaceflinger.frame android.java_hprof.oom android.system_property android.statsd "
    "android.sdk_sysprop_guard android.inputmethod android.windowmanager android.viewcapture "
    "com.android.wm.shell.transition android.kernel_wakelocks android.app_wakelocks android.cpu_per_uid "
    "android.user_list android.aflags android.display.video android.pixel.modem gpu.counters "
    "gpu.renderstages gpu.log vulkan.memory_tracker perfetto.metatrace code.v8.dev windows.etw qnx.kernel";

Words known_names() {
  Words names = words_of(kOtherSources);
  for (const KnownSource& source : kSources) names.push_back(source.name);
  return names;
}

bool is_known(std::string_view name) {
  static const Words known = known_names();
  return std::find(known.begin(), known.end(), name) != known.end() || name.starts_with("org.chromium.") ||
         name.starts_with("gpu.counters.") || name.starts_with("gpu.renderstages.");
}

void report_unknown(const Node& source, Node& name, const Document& document, Report& report) {
  const Message cause = say("Android has no data source {}, so it records nothing", shown(name.value));
  if (name.value == "android.lmkd") {
    const std::vector<std::string> settings = {"atrace_apps: \"lmkd\"",
                                               "ftrace_events: \"oom/oom_score_adj_update\""};
    return report.warn(
        name.at(), "unknown-source",
        say("{}; for low-memory kills, put {} and {} in ftrace_config", cause, settings[0], settings[1]),
        move_to_ftrace(source, settings, document, report));
  }
  const Suggestion meant = name.value.ends_with("traced_perf") ? Suggestion{"linux.perf", true}
                                                               : suggest(name.value, known_names());
  report.warn(name.at(), "unknown-source", say("{} unless an app registers it{}", cause, meant.question()),
              respell(name, meant));
  if (meant.certain) name.value = meant.name;
}

void check_pairing(const Node& config, const Node& name, Report& report) {
  for (const KnownSource& known : kSources) {
    if (known.name == name.value) {
      report.warn_before_android(known.first_android, name.at(), shown(name.value));
    } else if (const Node* settings = config.find(known.settings); settings && is_known(name.value)) {
      report.warn(settings->at(), "ignored-settings",
                  say("{} ignores {}; give it a data source of its own, named {}", shown(name.value),
                      known.settings, shown(known.name)));
    }
  }
}

Node* find_child(Node& parent, std::string_view name) {
  const Node* child = parent.find(name);
  return child ? &parent.children[child - parent.children.data()] : nullptr;
}

void check_source(Node& source, const Document& document, Report& report) {
  Node* config = find_child(source, "config");
  if (config && config->kind == Node::Kind::kBroken) return;
  Node* name = config ? find_child(*config, "name") : nullptr;
  if (!name) {
    return report.warn(source.at(), "unnamed-source",
                       say("this data source has no config {{ name: \"...\" }}, so it records nothing"));
  }
  if (name->kind == Node::Kind::kBroken) return;
  if (!is_known(name->value)) report_unknown(source, *name, document, report);
  check_pairing(*config, *name, report);
}

bool has_frame_slices(const Node& root) {
  const std::vector<const Node*> sources = sources_named(root, kFtraceSource);
  return std::any_of(sources.begin(), sources.end(), [](const Node* source) {
    const Node& ftrace = source->block("ftrace_config");
    return ftrace.has("atrace_categories", "gfx") || ftrace.has("atrace_categories", "view");
  });
}

bool is_only_a_profile(const Node& root) {
  const auto has = [&](std::string_view name) { return !sources_named(root, name).empty(); };
  return !has(kFtraceSource) && (has("android.heapprofd") || has("android.java_hprof") || has("linux.perf"));
}

void check_frame_source(const Node& root, Report& report) {
  if (is_only_a_profile(root)) return;
  const std::size_t at = root.block("data_sources").at();
  const bool slices = has_frame_slices(root);
  if (sources_named(root, kFrameTimelineSource).empty() && !report.phone_is_before(kFrameTimelineAndroid)) {
    report.warn(at, "no-frame-source",
                say("no data source records frame deadlines or jank types; add data_sources {{ "
                    "config {{ name: \"{}\" }} }}{}",
                    kFrameTimelineSource,
                    slices ? "" : say(", and atrace_categories \"gfx\" and \"view\" to ftrace_config")));
  } else if (!slices) {
    report.warn(at, "no-frame-source",
                say("nothing records the work in a frame, such as Choreographer#doFrame; add "
                    "atrace_categories \"gfx\" and \"view\" to ftrace_config"));
  }
}

}  // namespace

void check_sources(Document& document, Report& report) {
  if (!document.root.find("data_sources")) {
    return report.error(0, "no-data-source",
                        say("the config has no data source, so its trace will be empty; add data_sources {{ "
                            "config {{ name: \"linux.ftrace\" ftrace_config {{ ftrace_events: "
                            "\"sched/sched_switch\" }} }} }}, or start from `frameowl config preset jank`"));
  }
  for (Node& node : document.root.children) {
    if (report.full()) return;
    if (node.name == "data_sources" && node.kind == Node::Kind::kBlock) check_source(node, document, report);
  }
  check_frame_source(document.root, report);
}

}  // namespace frameowl::config
