#include "import/symbols/native_symbols.h"

#include <filesystem>
#include <fstream>

#include "base/error.h"
#include "base/text.h"
#include "import/program_output.h"
#include "import/symbols/mach_o.h"
#include "import/symbols/stack_table.h"
#include "os/program.h"

namespace frameowl {
namespace {

// Each version of the NDK has one, for its host.
std::string find_symbolizer() {
  const std::string ndk = environment_variable("ANDROID_NDK_HOME");
  std::error_code ignored;
  if (ndk.empty()) return "llvm-symbolizer";
  for (const auto& host : std::filesystem::directory_iterator(
           std::filesystem::path(ndk) / "toolchains/llvm/prebuilt", ignored)) {
    if (const auto program = find_program((host.path() / "bin/llvm-symbolizer").string())) return *program;
  }
  return "llvm-symbolizer";
}

std::string ask_symbolizer(std::vector<std::string> command, const std::string& library,
                           const std::set<std::uint64_t>& addresses, std::uint64_t base) {
  constexpr ProgramLimits kLimits = {300 * kSecond, std::uint64_t{1} << 30};
  std::string questions;
  for (const std::uint64_t address : addresses) questions += fmt::format("{:#x}\n", base + address);
  command.insert(command.end(), {"--inlines", "--obj=" + library});
  ProgramOutput output;
  // With servers named there, it would send them the build id.
  const ProgramResult result = output.add(command, kLimits, questions, {{"DEBUGINFOD_URLS", ""}});
  if (result.end == ProgramResult::kAbsent) {
    throw Error(Error::Kind::kUsage, say("needs llvm-symbolizer for --symbols, and it was not found"),
                say("Install LLVM (apt install llvm, or brew install llvm), or set ANDROID_NDK_HOME."));
  }
  if (result.end != ProgramResult::kDone) {
    throw Error(Error::Kind::kInput,
                say("cannot be symbolized: llvm-symbolizer failed on {}. {}", library, result.log),
                say("Check that the file is whole, or use a newer LLVM."));
  }
  return output.read()->read_all(kLimits.bytes);
}

// For each function that holds the address, a line with its name and one with "FILE:LINE:COLUMN"; then an
// empty line. What it does not know is "??".
std::vector<SourceLine> take_answer(std::string_view& answers, StringPool& strings) {
  std::vector<SourceLine> lines;
  for (std::string_view function; !(function = take_line(answers)).empty();) {
    std::string_view place = take_line(answers);
    place = place.substr(0, place.rfind(':'));
    const std::string_view file = place.substr(0, place.rfind(':'));
    const auto line = to_number<std::uint32_t>(place.substr(place.rfind(':') + 1)).value_or(0);
    if (function == "??") continue;
    lines.push_back(
        {strings.intern(function), file == "??" ? 0 : strings.intern(without_folders(file)), line});
  }
  return lines;
}

}  // namespace

NativeSymbols::NativeSymbols(const std::vector<std::string>& paths) : symbolizer_(find_symbolizer()) {
  namespace fs = std::filesystem;
  for (const std::string& path : paths) {
    std::error_code failure;
    bool has_any = fs::is_regular_file(path, failure) && add_file(path);
    for (fs::recursive_directory_iterator entry(path, fs::directory_options::skip_permission_denied, failure);
         !failure && entry != fs::recursive_directory_iterator(); entry.increment(failure)) {
      if (std::error_code ignored; entry->is_regular_file(ignored))
        has_any |= add_file(entry->path().string());
    }
    if (has_any) continue;
    throw Error(Error::Kind::kInput,
                fs::exists(path, failure) ? say("{} holds no ELF file with a build id, and no dSYM", path)
                                          : say("{} does not exist", path),
                say("Give --symbols the unstripped libraries, such as the folder "
                    "app/build/intermediates/merged_native_libs, or the app's .dSYM. Unzip an archive of "
                    "them first."));
  }
}

// A build leaves stripped copies beside the whole one.
bool NativeSymbols::add_file(const std::string& path) {
  std::ifstream file(std::filesystem::path(path), std::ios::binary);
  const std::optional<ElfFacts> facts = read_elf_facts(file);
  const std::vector<MachOFacts> images =
      facts ? std::vector<MachOFacts>() : read_mach_o_facts([&](std::uint64_t offset, std::uint64_t size) {
        return part_of(file, offset, size);
      });
  if (images.empty() && (!facts || facts->build_id.empty())) return false;
  const std::string name = std::filesystem::path(path).filename().string();
  // Gradle adds ".dbg" or ".sym" to a library's name.
  file_names_.insert(contains(name, ".so.") ? name.substr(0, name.find(".so.") + 3) : name);
  if (facts) add_library({path, *facts});
  for (const MachOFacts& image : images)
    add_library(
        {path, {image.uuid, image.has_symbols, image.has_lines}, image.architecture, image.text_address});
  return true;
}

void NativeSymbols::add_library(Library library) {
  Library& kept = by_build_id_[library.facts.build_id];
  const auto worth = [](const Library& one) { return std::pair(one.facts.has_lines, one.facts.has_symbols); };
  if (kept.path.empty() || worth(library) > worth(kept)) kept = std::move(library);
}

void NativeSymbols::look_up(const Library& library, StringId build_id,
                            const std::set<std::uint64_t>& addresses, Run& run, SourceLines& lines) const {
  std::vector<std::string> command = {symbolizer_};
  if (!library.architecture.empty()) command.push_back("--default-arch=" + library.architecture);
  const std::string text = ask_symbolizer(command, library.path, addresses, library.text_address);
  std::string_view answers = text;
  for (const std::uint64_t address : addresses)
    lines[{build_id, address}] = take_answer(answers, run.strings);
  // LLVM cannot demangle Swift, but the debug information has each function's name in the source too.
  if (!library.facts.has_lines || !contains(text, "$s")) return;
  command.emplace_back("--functions=short");
  const std::string short_text = ask_symbolizer(command, library.path, addresses, library.text_address);
  answers = short_text;
  for (const std::uint64_t address : addresses) {
    const std::vector<SourceLine> short_lines = take_answer(answers, run.strings);
    std::vector<SourceLine>& known = lines[{build_id, address}];
    for (std::size_t at = 0; at < known.size() && known.size() == short_lines.size(); ++at) {
      if (contains(run.strings[known[at].function].substr(0, 3), "$s"))
        known[at].function = short_lines[at].function;
    }
  }
}

std::string NativeSymbols::fingerprint() const {
  std::string all;
  for (const auto& [id, library] : by_build_id_) all += fmt::format("{} {}\n", id, library.facts.has_lines);
  return all;
}

void NativeSymbols::apply(Run& run) const {
  std::map<std::pair<StringId, StringId>, std::set<std::uint64_t>> addresses;
  for (const StackNode& node : run.profile.stacks)
    addresses[{node.library, node.build_id}].insert(node.address);
  SourceLines lines;
  std::vector<Message>& remarks = run.capture.remarks;
  const std::size_t earlier_remarks = remarks.size();
  for (const auto& [key, wanted] : addresses) {
    const std::string_view name = run.strings[key.first];
    const std::string_view build_id = run.strings[key.second];
    const auto found = by_build_id_.find(build_id);
    if (found == by_build_id_.end()) {
      if (!file_names_.contains(name)) continue;
      remarks.push_back(
          build_id.empty()
              ? say("The symbols for {} were not used: the trace does not say which build of it ran.", name)
              : say("The symbols for {} are of another build, and were not used. Give those with the build "
                    "id {}.",
                    name, build_id));
      continue;
    }
    const Library& library = found->second;
    if (!library.facts.has_lines)
      remarks.push_back(say("The file given for {} has no lines. Give one that is not stripped.", name));
    // It would name an address after the nearest function that is exported.
    if (!library.facts.has_lines && !library.facts.has_symbols) continue;
    look_up(library, key.second, wanted, run, lines);
  }
  if (lines.empty() && remarks.size() == earlier_remarks) {
    remarks.push_back(addresses.empty()
                          ? say("--symbols was not used: this file has no call stacks.")
                          : say("--symbols was not used: no library in the call stacks has the build id of a "
                                "file that was given."));
  }
  apply_source_lines(run, lines);
}

}  // namespace frameowl
