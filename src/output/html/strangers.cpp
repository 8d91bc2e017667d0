#include "output/html/strangers.h"

#include <algorithm>

#include "analysis/result/time_use.h"
#include "base/text.h"

namespace frameowl::html {
namespace {

bool is_of_an_id(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.';
}

// The next word that may be a package or a class, without a full stop after it. Empty at the end.
std::string_view next_id(std::string_view text, std::size_t from) {
  const auto start = std::find_if(text.begin() + from, text.end(), is_of_an_id);
  std::string_view id(start, std::find_if_not(start, text.end(), is_of_an_id));
  if (id.size() > 1 && id.ends_with('.')) id.remove_suffix(1);
  return id;
}

std::string_view package_of(std::string_view process) { return process.substr(0, process.find(':')); }

// The app, whoever is named by its causes or by what stands out in it, and the system's servers that it
// called.
class Involved {
 public:
  Involved(const Run& run, const Analysis& analysis) : run_(run) {
    for (const App& app : analysis.apps) {
      names.emplace(package_of(app.name));
      processes.insert(app.processes.begin(), app.processes.end());
      for (const Incident& incident : app.incidents) {
        for (const NamedThread& thread : incident.threads) add(thread);
        for (const Share& share : incident.breakdown) add(share);
      }
      for (const Startup& startup : app.startups) {
        for (const auto& phase : startup.phases) {
          for (const Share& share : phase.path) add(share);
        }
      }
      if (!app.time_use) continue;
      for (const Waits& calls : app.time_use->binder) {
        if (calls.party.starts_with("android.") || calls.party.starts_with("vendor."))
          add_names_in(calls.party);
      }
    }
    for (const Finding& finding : analysis.findings) {
      if (finding.stands_out) add_names_in(finding.subject);
    }
  }

  std::set<ThreadId> threads;
  std::set<ProcessId> processes;
  std::set<std::string, std::less<>> names;

 private:
  void add(const NamedThread& thread) {
    if (thread.id == kNone || !threads.insert(thread.id).second) return;
    const ProcessId process = run_.threads[thread.id].process;
    if (process != kNone && processes.insert(process).second)
      names.emplace(package_of(run_.process_name(process)));
  }

  void add(const Share& share) {
    add(share.thread);
    add(share.counterpart);
    add_names_in(share.culprit.party);
    for (const Phrase& detail : share.details) add(detail);
  }

  void add(const Phrase& phrase) {
    if (phrase.verbatim) add_names_in(phrase.id);
    for (const Phrase& value : phrase.values) add(value);
  }

  void add_names_in(std::string_view text) {
    for (std::string_view id = next_id(text, 0); !id.empty(); id = next_id(text, id.end() - text.begin())) {
      if (!names.contains(id)) names.emplace(id);
    }
  }

  const Run& run_;
};

}  // namespace

Strangers::Strangers(const Run& run, const Analysis& analysis) {
  const auto is_first_app = [&](const App& app) {
    return package_of(app.name) == package_of(analysis.apps[0].name);
  };
  if (analysis.apps.empty() || !std::ranges::all_of(analysis.apps, is_first_app)) return;
  const Involved involved(run, analysis);
  involved_ = involved.names;
  // A name without a dot is of the system, and may as well be a common word.
  const auto add = [&](std::string_view name) {
    if (contains(name, ".") && !involved.names.contains(name)) packages_.emplace(name);
  };
  for (ProcessId process = 0; process < run.processes.size(); ++process)
    add(package_of(run.process_name(process)));
  for (const Package& package : run.packages) add(package.name);
  for (ThreadId id = 0; id < run.threads.size(); ++id) {
    const ProcessId process = run.threads[id].process;
    const bool is_idle = run.threads[id].tid == 0;
    threads_.push_back(!is_idle && !involved.threads.contains(id) && !involved.processes.contains(process));
  }
}

// Other classes below a package may be those of a library in the app itself.
bool Strangers::is_theirs(std::string_view id) const {
  if (!id.ends_with("Activity")) return packages_.contains(id);
  // The longest counts, as the package of an app's tests may be the start of its own.
  for (; contains(id, ".") && !involved_.contains(id); id = id.substr(0, id.rfind('.'))) {
    if (packages_.contains(id)) return true;
  }
  return false;
}

std::string Strangers::hidden_in(std::string text) const {
  if (packages_.empty() || !contains(text, ".")) return text;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view id = next_id(text, at);
    if (id.empty()) break;
    const std::size_t start = id.data() - text.data();
    at = start + id.size();
    if (!is_theirs(id)) continue;
    // As in com.example/.Main and com.example:remote.
    if (at + 1 < text.size() && (text[at] == '/' || text[at] == ':') && is_of_an_id(text[at + 1])) {
      at += 1 + next_id(text, at).size();
    }
    text.replace(start, at - start, kName);
    at = start + kName.size();
  }
  return text;
}

}  // namespace frameowl::html
