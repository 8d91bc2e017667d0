#include "app/lab/evidence.h"

#include <fmt/core.h>

#include <set>
#include <sstream>

#include "base/privacy.h"
#include "catalog/recalled.h"
#include "devices/wire/sha256.h"
#include "model/raw_json.h"
#include "os/input_file.h"
#include "os/output_file.h"
#include "os/system_reason.h"

namespace frameowl::lab {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSums = "SHA256SUMS";
constexpr const char* kProblem = "problem.json";
constexpr std::size_t kMaxDocument = 64 << 20;
constexpr std::size_t kDigestSize = 64;

// A line for each file, as sha256sum prints it, in the order of their names. A link stands for where it
// leads.
std::string list_hashes(const fs::path& folder) {
  std::map<std::string, std::string> hashes;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const std::string name = entry.path().lexically_relative(folder).generic_string();
    if (entry.is_symlink()) {
      hashes[name] = devices::sha256("link to " + fs::read_symlink(entry).string());
    } else if (!entry.is_directory() && name != kSums) {
      hashes[name] =
          entry.is_regular_file() ? devices::sha256(*open_file(entry.path().string())) : "not a file";
    }
  }
  std::string list;
  for (const auto& [name, hash] : hashes) list += fmt::format("{}  {}\n", hash, name);
  return list;
}

std::map<std::string, std::string> hashes_in(const std::string& list) {
  std::map<std::string, std::string> hashes;
  std::istringstream lines(list);
  for (std::string line; std::getline(lines, line);)
    hashes[line.substr(std::min(line.size(), kDigestSize + 2))] = line.substr(0, kDigestSize);
  return hashes;
}

std::vector<Message> differences(const std::string& sealed_list, const std::string& found_list) {
  const auto sealed = hashes_in(sealed_list);
  const auto found = hashes_in(found_list);
  std::vector<Message> changes;
  for (const auto& [name, hash] : sealed) {
    if (!found.contains(name)) changes.push_back(say("{} is gone", name));
    if (found.contains(name) && found.at(name) != hash) changes.push_back(say("{} has changed", name));
  }
  for (const auto& [name, hash] : found) {
    if (!sealed.contains(name)) changes.push_back(say("{} was added", name));
  }
  if (changes.empty() && sealed_list != found_list) changes.push_back(say("{} has changed", kSums));
  return changes;
}

}  // namespace

std::int64_t whole(const RawValue& value) {
  const std::int64_t number = value.integer().value_or(-1);
  if (number < 0 || number > kMaxTime / 4)
    give_up("evidence-unreadable", say("a number is missing or out of range"));
  return number;
}

double real(const RawValue& value) {
  if (!value.number()) give_up("evidence-unreadable", say("a number is missing"));
  return *value.number();
}

RawValue to_value(const Failure& failure) {
  return RawValue::dictionary({{"reason", failure.reason},
                               {"message", for_others(failure.text().english())},
                               {"measured", failure.measured}});
}

Failure failure_from(const RawValue& value) {
  return {value["reason"].text(), catalog::recalled(value["message"].text()), value["measured"].is_true(),
          catalog::recalled(value["next_step"].text())};
}

std::string Evidence::new_path(const std::string& name) const {
  fs::create_directories((folder_ / name).parent_path());
  return (folder_ / name).string();
}

File Evidence::create(const std::string& name) const {
  File file(new_path(name), File::Mode::kCreateNew);
  if (file) return file;
  throw Error(Error::Kind::kOutput, say("cannot create {}: {}", name, system_reason()),
              say("Check that you may write in the lab's folder, and that the disk has room."));
}

void Evidence::save_bytes(const std::string& name, std::string_view bytes) const {
  create(name);
  write_output((folder_ / name).string(), bytes);
}

void Evidence::save(const std::string& name, const RawValue& document) const {
  save_bytes(name, to_json(document) + '\n');
}

void Evidence::note(const Failure& failure) const {
  if (has(kProblem)) return;
  // Its two parts stay apart, so that each can be said in the reader's language.
  RawValue problem = to_value({failure.reason, failure.message, failure.measured});
  problem.add("next_step", for_others(failure.next_step.english()));
  save(kProblem, problem);
}

bool Evidence::has(const std::string& name) const { return fs::exists(folder_ / name); }

std::string Evidence::path(const std::string& name) const {
  if (has(name)) return (folder_ / name).string();
  require_nothing_noted();
  give_up("evidence-missing", say("{} is missing", name));
}

std::string Evidence::bytes(const std::string& name) const {
  return read_whole_file(path(name), kMaxDocument);
}

RawValue Evidence::json(const std::string& name) const {
  std::optional<RawValue> document = parse_json(bytes(name));
  if (!document) give_up("evidence-unreadable", say("{} is not JSON", name));
  return std::move(*document);
}

void Evidence::require_nothing_noted() const {
  if (has(kProblem)) throw Failed(failure_from(json(kProblem)));
}

// All other files are written without them.
void Evidence::conceal() const {
  std::vector<std::string> files = {(folder_ / "plan.toml").string()};
  std::error_code no_trace;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / "trace", no_trace)) {
    if (entry.is_regular_file()) files.push_back(entry.path().string());
  }
  for (const std::string& file : files) {
    const std::string text = open_file(file)->read_all(SIZE_MAX);
    if (const std::string concealed = for_others(text); concealed != text) write_output(file, concealed);
  }
}

void Evidence::seal() const {
  save_bytes(kSums, list_hashes(folder_));
  constexpr fs::perms kWriting = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder_)) {
    if (entry.is_regular_file() && !entry.is_symlink())
      fs::permissions(entry, kWriting, fs::perm_options::remove);
  }
}

Outcome Evidence::check_seal() const {
  if (!fs::is_regular_file(folder_ / kSums))
    return {folder_.string(), "", {say("{} is missing: the attempt is running, or was never sealed", kSums)}};
  const std::string sealed = bytes(kSums);
  return {folder_.string(), devices::sha256(sealed), differences(sealed, list_hashes(folder_))};
}

}  // namespace frameowl::lab
