#include <fmt/core.h>

#include <span>

#include "sim/android/parts.h"
#include "sim/android/tools/options.h"

namespace frameowl::sim::android {
namespace {

using Kind = FileSystem::Kind;

int list(Call& call, Options& options) {
  FileSystem& files = call.phone.files();
  const auto show = [&](const std::string& name, const std::string& path) {
    if (options.has('l')) {
      const char* mode = files.kind(path) == Kind::kFolder ? "drwxrwx--x" : "-rw-rw----";
      call.out(fmt::format("{} 1 shell shell {} 2025-01-01 00:00 ", mode, files.size(path)));
    }
    call.out(name + "\n");
  };
  if (options.operands.empty()) options.operands = {"."};
  return for_each_operand(call, options.operands, [&](const std::string& name) {
    const std::string path = call.path(name);
    const Kind kind = files.kind(path);
    if (kind == Kind::kFile || (kind == Kind::kFolder && options.has('d'))) return show(name, path);
    const std::vector<std::string> names = files.list(path);
    if (options.operands.size() > 1) call.out(name + ":\n");
    for (const std::string& inside : names) show(inside, call.path(fmt::format("{}/{}", path, inside)));
  });
}

int remove_files(Call& call, Options& options) {
  return for_each_operand(call, options.operands, [&](const std::string& name) {
    const Kind kind = call.phone.files().kind(call.path(name));
    if (kind == Kind::kFolder && !options.has('r')) throw FileError(EISDIR);
    if (kind != Kind::kMissing || !options.has('f')) call.phone.files().remove(call.path(name));
  });
}

int copy_or_move(Call& call, Options& options) {
  if (options.operands.size() != 2) return call.fail("Needs 2 arguments");
  FileSystem& files = call.phone.files();
  return for_each_operand(call, {options.operands[0]}, [&](const std::string& name) {
    const std::string from = call.path(name);
    std::string to = call.path(options.operands[1]);
    if (files.kind(to) == Kind::kFolder) to += from.substr(from.rfind('/'));
    files.write(to, files.read(from));
    if (call.words[0].ends_with("mv") && from != to) files.remove(from);
  });
}

std::optional<bool> test_file(Call& call, const std::string& question, const std::string& name) {
  FileSystem& files = call.phone.files();
  const Kind kind = name.empty() ? Kind::kMissing : files.kind(call.path(name));
  if (question == "-e") return kind != Kind::kMissing;
  if (question == "-f") return kind == Kind::kFile;
  if (question == "-d") return kind == Kind::kFolder;
  if (question == "-s") return files.size(call.path(name)) > 0;
  if (question == "-x") return call.phone.find_program(name) != nullptr;
  if (question != "-r") return std::nullopt;
  try {
    if (kind != Kind::kFolder) files.read(call.path(name));
    return true;
  } catch (const FileError&) {
    return false;
  }
}

std::optional<bool> holds(Call& call, std::span<const std::string> words) {
  if (words.size() < 2) return words.size() == 1 && !words[0].empty();
  if (words[0] == "!" && words.size() <= 4) {
    const std::optional<bool> inner = holds(call, words.subspan(1));
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  if (words.size() == 2) {
    if (words[0] == "-n" || words[0] == "-z") return words[1].empty() == (words[0] == "-z");
    return test_file(call, words[0], words[1]);
  }
  const long long left = to_number(words[0]);
  const long long right = to_number(words[2]);
  const std::pair<std::string_view, bool> comparisons[] = {
      {"=", words[0] == words[2]}, {"==", words[0] == words[2]}, {"!=", words[0] != words[2]},
      {"-eq", left == right},      {"-ne", left != right},       {"-lt", left < right},
      {"-le", left <= right},      {"-gt", left > right},        {"-ge", left >= right}};
  for (const auto& [name, result] : comparisons) {
    if (name == words[1] && words.size() == 3) return result;
  }
  return std::nullopt;
}

int test(Call& call) {
  const bool bracket = call.words[0] == "[";
  if (bracket && call.words.back() != "]") return call.fail("missing ]", 2);
  const std::optional<bool> result =
      holds(call, {call.words.begin() + 1, call.words.end() - (bracket ? 1 : 0)});
  return result ? static_cast<int>(!*result) : call.fail("unexpected operator/operand", 2);
}

// Only of standard input, and by bytes. As in toybox, each piece grows as the input comes.
int split_input(Call& call, Options& options) {
  const auto size = static_cast<std::size_t>(to_number(options.value('b')));
  if (size == 0 || options.operands.size() != 2 || options.operands[0] != "-")
    return call.fail("the simulated phone takes only -b SIZE - PREFIX");
  std::string suffix(std::clamp(to_number(options.value('a', "2")), 1LL, 9LL), 'a');
  std::size_t filled = 0;
  for (std::string input = call.in(); !input.empty(); input = call.in()) {
    for (std::string_view rest = input; !rest.empty();) {
      const std::string_view part = rest.substr(0, size - filled);
      call.phone.files().write(call.path(options.operands[1] + suffix), std::string(part), filled > 0);
      rest.remove_prefix(part.size());
      filled = (filled + part.size()) % size;
      for (auto letter = suffix.rbegin(); filled == 0 && letter != suffix.rend() && ++*letter > 'z'; ++letter)
        *letter = 'a';
    }
  }
  return 0;
}

}  // namespace

void install_file_tools(Phone& phone) {
  add_tool(phone, "ls", "1adl", list);
  add_tool(phone, "rm", "fr", remove_files);
  add_tool(phone, "split", "a:b:", split_input);
  add_tool(phone, "cp", "f", copy_or_move);
  add_tool(phone, "mv", "f", copy_or_move);
  add_tool(phone, "mkdir", "p", [](Call& call, Options& options) {
    return for_each_operand(call, options.operands, [&](const std::string& name) {
      call.phone.files().make_folder(call.path(name));
    });
  });
  add_tool(phone, "touch", "", [](Call& call, Options& options) {
    return for_each_operand(call, options.operands, [&](const std::string& name) {
      call.phone.files().write(call.path(name), "", true);
    });
  });
  phone.add_program("pwd", [](Call& call) {
    call.out(call.folder + "\n");
    return 0;
  });
  phone.add_program("test", test);
  phone.add_program("[", test);
}

}  // namespace frameowl::sim::android
