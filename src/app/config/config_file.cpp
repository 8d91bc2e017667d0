#include "app/config/config_file.h"

#include <filesystem>

#include "base/error.h"
#include "base/naming_errors.h"
#include "os/file.h"
#include "os/input_file.h"
#include "os/output_file.h"

namespace frameowl::config {
namespace {

template <class Use>
auto with_text(const std::string& path, Use use) {
  return naming_errors(input_name(path), [&] { return use(open_file(path)->read_all(kMaxConfigBytes)); });
}

void replace_file(const std::string& path, std::string_view text) {
  namespace fs = std::filesystem;
  if (!fs::is_regular_file(path) || !may_write(path)) {
    throw Error(Error::Kind::kOutput, say("cannot change {}", path),
                say("Make it writable, or repair a copy: frameowl config lint - --fix < FILE > COPY"));
  }
  write_output(fs::canonical(path).string(), text);
}

}  // namespace

Linted lint_file(const std::string& path, std::optional<AndroidVersion> phone) {
  return with_text(path, [&](const std::string& text) { return lint(text, phone); });
}

Fixed fix_file(const std::string& path, std::optional<AndroidVersion> phone) {
  Fixed fixed = with_text(path, [&](const std::string& text) { return fix(text, phone); });
  if (path == "-") {
    write_output(path, fixed.text);
  } else if (!fixed.repaired.empty()) {
    replace_file(path, fixed.text);
  }
  return fixed;
}

Document open_config(const std::string& path) {
  Linted linted = lint_file(path, std::nullopt);
  for (const Problem& problem : linted.problems) {
    if (problem.severity != Severity::kError) continue;
    throw Error(Error::Kind::kInput, say("{}:{}: {}", input_name(path), problem.line, problem.message),
                say("`frameowl config lint` lists every problem, and repairs some with --fix."));
  }
  return std::move(linted.document);
}

}  // namespace frameowl::config
