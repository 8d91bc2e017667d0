#include "import/dumpsys/app_status.h"

#include <algorithm>

#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {
namespace {

// Lower uids are the system's, and many packages share each.
constexpr std::int64_t kFirstAppUid = 10'000;

bool is_process_of(std::string_view process, std::string_view package) {
  return take_prefix(process, package) && (process.empty() || process.starts_with(':'));
}

std::string_view take_field(std::string_view& fields) {
  const std::size_t comma = fields.find(',');
  const std::string_view field = fields.substr(0, comma);
  fields.remove_prefix(comma == kNotFound ? fields.size() : comma + 1);
  return field;
}

// The numbers before the process's name differ in order by tag and version.
std::optional<AppEvent> named_event(AppEvent::Kind kind, std::string_view fields, const Package& package) {
  std::string_view process = take_field(fields);
  while (to_number<std::int64_t>(process)) process = take_field(fields);
  if (!is_process_of(process, package.name)) return std::nullopt;
  // The app's flags.
  take_field(fields);
  AppEvent event{.kind = kind, .process = std::string(process), .detail = std::string(fields)};
  if (kind == AppEvent::Kind::kCrash) {
    event.detail = take_field(fields);
    event.detail.append(": ").append(take_field(fields));
  }
  return event;
}

// The first is that of the base APK. Android 8 calls it a filter, and has another status.
std::string compile_state_in(std::string_view text) {
  text.remove_prefix(std::min(text.find("Dexopt state:"), text.size()));
  for (const std::string_view label : {"compilation_filter=", "[status="}) {
    if (const std::size_t at = text.find(label); at != kNotFound) {
      text.remove_prefix(at + label.size());
      return std::string(text.substr(0, text.find_first_of("], \r\n")));
    }
  }
  return {};
}

}  // namespace

std::optional<Package> parse_package(std::string_view text, std::string_view name) {
  const std::size_t start = text.find("Package [" + std::string(name) + "]");
  if (start == kNotFound) return std::nullopt;
  text.remove_prefix(start);
  // Android 14 renamed it.
  auto uid = first_count(after_label(text, "appId="));
  if (!uid) uid = first_count(after_label(text, "userId="));
  if (!uid) return std::nullopt;
  const std::string_view version = after_label(text, "versionName=").value_or("");
  return Package{std::string(name), *uid, std::string(version == "null" ? "" : version),
                 contains(after_label(text, "flags=[").value_or(""), "DEBUGGABLE"), compile_state_in(text)};
}

std::vector<AppProcess> parse_app_processes(std::string_view text, const Package& package) {
  std::vector<AppProcess> processes;
  for (std::string_view line : trimmed_lines(text)) {
    const auto pid = first_count(take_word(line));
    const auto uid = first_count(take_word(line));
    if (!pid || !uid || *uid / kUidsPerUser != package.uid / kUidsPerUser) continue;
    if (is_process_of(line, package.name) || (*uid == package.uid && *uid % kUidsPerUser >= kFirstAppUid)) {
      processes.push_back({*pid, std::string(line)});
    }
  }
  return processes;
}

bool is_resumed(std::string_view text, std::string_view package) {
  const std::string component = " " + std::string(package) + "/";
  const std::vector<std::string_view> lines = trimmed_lines(text);
  return std::any_of(lines.begin(), lines.end(), [&](std::string_view line) {
    // The line that begins with a bare "ResumedActivity" names the last app even while the phone sleeps.
    return (line.starts_with("mResumedActivity") || line.starts_with("topResumedActivity")) &&
           contains(line, component);
  });
}

std::optional<AppEvent> parse_app_event(std::string_view line, const Package& package) {
  const std::size_t list = line.find(": [");
  if (list == kNotFound) return std::nullopt;
  const std::string_view head = trim_back(line.substr(0, list));
  std::string_view fields = trim_back(line.substr(list + 3));
  if (fields.ends_with(']')) fields.remove_suffix(1);
  if (head.ends_with("am_crash")) return named_event(AppEvent::Kind::kCrash, fields, package);
  if (head.ends_with("am_anr")) return named_event(AppEvent::Kind::kNotResponding, fields, package);
  if (!head.ends_with("killinfo")) return std::nullopt;
  const auto pid = first_count(take_field(fields));
  if (!pid || first_count(take_field(fields)) != package.uid) return std::nullopt;
  return AppEvent{.kind = AppEvent::Kind::kMemoryKill, .pid = *pid};
}

}  // namespace frameowl::dumpsys
