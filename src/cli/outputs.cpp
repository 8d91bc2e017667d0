#include "cli/outputs.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <set>

#include "base/error.h"
#include "import/open_run.h"
#include "import/unpacked_recording.h"
#include "json/failure.h"
#include "json/schema.h"
#include "os/draft_cleanup.h"
#include "os/draft_path.h"
#include "os/file.h"
#include "os/output_file.h"
#include "os/system_reason.h"

namespace frameowl::cli {
namespace {

namespace fs = std::filesystem;

bool is_file_name(const std::string& path) { return !path.empty() && path != "-"; }

bool name_one_file(const std::string& one, const std::string& other) {
  if (!is_file_name(one) || !is_file_name(other)) return false;
  std::error_code ignored;
  if (fs::exists(one, ignored))
    return fs::is_regular_file(one, ignored) && fs::equivalent(one, other, ignored);
  const auto target = [](const std::string& path) {
    return fs::absolute(follow_links(path).value_or(path)).lexically_normal();
  };
  return target(one) == target(other);
}

[[noreturn]] void refuse_to_overwrite(const std::string& output, const Message& what) {
  throw Error(
      Error::Kind::kUsage, say("writing {} would overwrite {}", output, what),
      say("Give the output another name. A flag such as --json takes the word after it as its file."));
}

void require_writable(const std::string& output) {
  std::error_code ignored;
  const bool is_folder = fs::is_directory(output, ignored);
  const fs::path target = fs::exists(output, ignored)
                              ? fs::path(output)
                              : follow_links(output).value_or(output).parent_path() / ".";
  if (!is_folder && may_write(target.string())) return;
  throw Error(Error::Kind::kOutput,
              say("cannot write {}: {}", output, system_reason(is_folder ? EISDIR : errno)),
              say("Name a file in a folder that exists, and in which you may write."));
}

// With --json taken for a switch, its file is the first run.
void require_no_measurements(const std::string& report) {
  if (would_lose_measurements(report))
    refuse_to_overwrite(report, say("a binary file, or one that holds measurements"));
}

std::set<std::string>& written_reports() {
  static std::set<std::string> paths;
  return paths;
}

// The line may be one that cannot be parsed.
std::string json_output_in(const std::vector<std::string>& words) {
  constexpr std::string_view kJoined = "--json=";
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    if (word->starts_with(kJoined)) return word->substr(kJoined.size());
    if (*word == "--json" && word + 1 != words.end() && (word[1] == "-" || !word[1].starts_with('-')))
      return word[1];
  }
  return {};
}

// It is not also an input or another output, and holds nothing but what --json wrote earlier.
bool is_free_for_json(const std::string& path, const std::vector<std::string>& words) {
  const auto names_it = [&](const std::string& word) {
    return name_one_file(path, word.starts_with("--") ? word.substr(word.find('=') + 1) : word);
  };
  if (std::ranges::count_if(words, names_it) > 1) return false;
  return !fs::exists(path) ||
         (fs::is_regular_file(path) && starts_as_json_document(open_file(path)->peek(16)));
}

}  // namespace

Argument json_argument(std::string& path) {
  return {"--json", &path, "FILE", say("Write the result as JSON; - for standard output")};
}

bool would_lose_measurements(const std::string& path) {
  std::error_code ignored;
  return is_file_name(path) && fs::is_regular_file(path, ignored) && may_read(path) &&
         holds_measurements(path);
}

void check_outputs(const std::vector<std::string>& inputs, const std::vector<std::string>& reports,
                   const std::string& data) {
  std::vector<std::string> outputs = reports;
  outputs.push_back(data);
  for (const std::string& output : outputs) {
    const auto is_output = [&](const std::string& other) { return name_one_file(output, other); };
    if (std::ranges::count_if(outputs, is_output) > 1 ||
        (output == "-" && std::ranges::count(outputs, "-") > 1)) {
      throw Error(Error::Kind::kUsage,
                  say("two outputs go to {}", output == "-" ? say("standard output") : output),
                  say("Give each output a file of its own."));
    }
    if (!is_file_name(output)) continue;
    const bool is_input = std::ranges::any_of(inputs, is_output);
    if (is_plain_recording(output) || (is_input && output.ends_with(".frameowl")))
      refuse_to_overwrite(output, say("the recording"));
    if (is_input) refuse_to_overwrite(output, say("an input"));
    require_writable(output);
  }
  for (const std::string& report : reports) require_no_measurements(report);
}

void write_reports(const std::function<std::string()>& summary, const std::vector<Report>& reports) {
  // The work itself may have left a trace there.
  for (const Report& report : reports) require_no_measurements(report.path);
  for (const Report& report : reports) {
    if (!is_file_name(report.path)) continue;
    const DraftCleanup cleanup({report.path});
    write_output(report.path, report.text());
    written_reports().insert(report.path);
  }
  const auto piped = std::ranges::find(reports, "-", &Report::path);
  write_output("-", piped == reports.end() ? summary() : piped->text());
  if (piped != reports.end()) written_reports().insert("-");
}

void write_report(const std::string& path, const std::string& text) {
  write_reports([] { return ""; }, {{path, [&] { return text; }}});
}

void report_failure(const std::vector<std::string>& words, const Error& error) {
  const std::string path = json_output_in(words);
  if (path.empty() || written_reports().contains(path)) return;
  try {
    if (path != "-" && !is_free_for_json(path, words)) return;
    write_output(path,
                 json_document(error_json(error).set("exit_code", static_cast<int>(error.exit_code()))));
  } catch (const std::exception&) {
    return;  // Standard error has told of the failure.
  }
}

}  // namespace frameowl::cli
