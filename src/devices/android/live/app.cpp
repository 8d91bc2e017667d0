#include "devices/android/live/app.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "devices/android/adb/faults.h"
#include "devices/android/adb/quote.h"
#include "import/dumpsys/text.h"

namespace frameowl::devices::android {
namespace {

constexpr std::size_t kMostSuggestions = 3;
constexpr std::string_view kLauncherIntent =
    "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER";

Message one_of(const std::vector<std::string>& names) {
  Message all = names[0];
  for (std::size_t next = 1; next < names.size(); ++next) all = say("{} or {}", all, names[next]);
  return all;
}

Message start_by_hand() { return say("Start it on the phone, and record without --launch."); }

Error not_installed(const std::string& name, const std::vector<std::string>& similar) {
  const bool few = !similar.empty() && similar.size() <= kMostSuggestions;
  return {Error::Kind::kUsage, say("\"{}\" is not installed on the phone", name),
          few ? say("Did you mean {}?", one_of(similar)) : say("`frameowl apps` lists the apps that are.")};
}

}  // namespace

int current_user(Shell& shell) {
  return leading_number<int>(shell.run("am get-current-user").out).value_or(0);
}

// Without a user, a Samsung with a Secure Folder refuses.
std::vector<std::string> list_packages(Shell& shell, int user, const std::string& filter) {
  const Output output = shell.run(fmt::format("pm list packages --user {} {}", user, shell_word(filter)));
  std::vector<std::string> ids;
  for (std::string_view word : words_of(output.out)) {
    if (take_prefix(word, "package:")) ids.emplace_back(word);
  }
  if (ids.empty() && !output.err.empty())
    throw LinkError(kRefused, say("the phone lists no packages: {}", output.err.substr(0, 200)));
  return ids;
}

dumpsys::Package find_package(Shell& shell, const std::string& name) {
  // The phone's tools would take it for an option.
  if (name.empty() || name[0] == '-') throw not_installed(name, {});
  const int user = current_user(shell);
  auto package = dumpsys::parse_package(shell.run(command_line({"dumpsys", "package", name})).out, name);
  if (!package) throw not_installed(name, list_packages(shell, user, name));
  package->uid += user * dumpsys::kUidsPerUser;
  return *package;
}

std::string ready_to_launch(Shell& shell, const std::string& name) {
  // For an app with two icons, as with LeakCanary, resolve-activity would name the system's chooser.
  const Output found =
      shell.run(fmt::format("cmd package query-activities --brief {} {}", kLauncherIntent, shell_word(name)));
  const std::vector<std::string_view> words = words_of(found.out);
  const auto activity =
      std::ranges::find_if(words, [&](std::string_view word) { return word.starts_with(name + "/"); });
  if (activity == words.end())
    throw Error(Error::Kind::kDevice, say("{} has no activity for the launcher", name), start_by_hand());
  shell.run(command_line({"am", "force-stop", name}));
  return std::string(*activity);
}

void launch(Shell& shell, const std::string& activity) {
  const Output started = shell.run(fmt::format("am start {} -n {}", kLauncherIntent, shell_word(activity)));
  if (!started.ok() || dumpsys::after_label(started.out + started.err, "Error")) {
    throw Error(Error::Kind::kDevice,
                say("the phone did not start {}: {}", activity.substr(0, activity.find('/')), started.err),
                start_by_hand());
  }
}

std::map<std::string, std::string> conditions_of(const dumpsys::Package& package) {
  if (package.compile_state.empty()) return {};
  return {{"compile state", package.compile_state}};
}

}  // namespace frameowl::devices::android
