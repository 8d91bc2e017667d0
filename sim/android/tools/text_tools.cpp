#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "sim/android/parts.h"
#include "sim/android/tools/options.h"

namespace frameowl::sim::android {
namespace {

using Lines = std::vector<std::string>;
using Filter = std::function<void(const std::string& name, const std::string& text)>;

int for_each_input(Call& call, const Options& options, const Filter& filter) {
  return for_each_operand(
      call, options.operands.empty() ? Lines{"-"} : options.operands, [&](const auto& name) {
        filter(name, name == "-" ? call.all_input() : call.phone.files().read(call.path(name)));
      });
}

// With the empty ones.
Lines pieces_of(const std::string& text, char separator = '\n') {
  Lines pieces;
  for (std::size_t at = 0; at < text.size(); at += pieces.back().size() + 1) {
    pieces.push_back(text.substr(at, text.find(separator, at) - at));
  }
  return pieces;
}

std::string unescaped(std::string_view text) {
  constexpr std::string_view kNames = "nrt0\\";
  constexpr std::string_view kLetters("\n\r\t\0\\", 5);
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t known =
        text[i] == '\\' && i + 1 < text.size() ? kNames.find(text[i + 1]) : kNames.size();
    plain += known < kNames.size() ? kLetters[known] : text[i];
    if (known < kNames.size()) ++i;
  }
  return plain;
}

// mksh's echo reads backslashes.
int echo(Call& call) {
  auto first = call.words.begin() + 1;
  bool newline = true;
  for (; first != call.words.end() && (*first == "-n" || *first == "-e"); ++first) newline &= *first != "-n";
  call.out(unescaped(fmt::format("{}", fmt::join(first, call.words.end(), " "))) + (newline ? "\n" : ""));
  return 0;
}

int print_formatted(Call& call) {
  if (call.words.size() < 2) return call.fail("Needs 1 argument");
  const std::string format = unescaped(call.words[1]);
  std::string text;
  for (std::size_t next = 2, before = 0; before < next && (before == 0 || next < call.words.size());) {
    before = next;
    for (std::size_t i = 0; i < format.size(); ++i) {
      const bool directive = format[i] == '%' && i + 1 < format.size();
      if (directive) ++i;
      if (!directive || format[i] == '%') {
        text += format[i];
      } else if (next < call.words.size()) {
        text += call.words[next++];
      }
    }
  }
  call.out(text);
  return 0;
}

// In a basic expression a backslash makes these special, where in an extended one it makes them plain.
std::string as_extended(const std::string& basic) {
  constexpr std::string_view kTurned = "(){}|+?";
  std::string pattern;
  for (std::size_t i = 0; i < basic.size(); ++i) {
    const bool is_escaped = basic[i] == '\\' && i + 1 < basic.size();
    i += is_escaped ? 1 : 0;
    if (is_escaped == (kTurned.find(basic[i]) == std::string_view::npos)) pattern += '\\';
    pattern += basic[i];
  }
  return pattern;
}

// Returns how many lines were chosen.
long long grep_text(Call& call, const Options& options, const RE2& pattern, const std::string& prefix,
                    const std::string& text) {
  const long long most = to_number(options.value('m', "1000000000"));
  long long count = 0;
  long long context = 0;
  std::string shown;
  for (const std::string& line : pieces_of(text)) {
    re2::StringPiece match;
    const bool chosen =
        count < most && pattern.Match(line, 0, line.size(), RE2::UNANCHORED, &match, 1) != options.has('v');
    count += chosen ? 1 : 0;
    context = chosen ? to_number(options.value('A')) : context - 1;
    if (context < 0) continue;
    const bool part = options.has('o') && chosen && !options.has('v');
    shown += fmt::format("{}{}\n", prefix, part ? std::string(match) : line);
  }
  if (count > 0 && !options.has('a') && valid_utf8(text) != text)
    shown = fmt::format("Binary file {} matches\n", prefix.substr(0, prefix.size() - 1));
  if (!options.has('q')) call.out(options.has('c') ? fmt::format("{}{}\n", prefix, count) : shown);
  return count;
}

int grep(Call& call, Options& options) {
  if (!options.has('e')) {
    if (options.operands.empty()) return call.fail("no REGEX", 2);
    options.values['e'] = options.operands[0];
    options.operands.erase(options.operands.begin());
  }
  const std::string text = options.value('e');
  RE2::Options syntax(RE2::Latin1);
  syntax.set_posix_syntax(true);
  syntax.set_longest_match(true);
  syntax.set_log_errors(false);
  syntax.set_literal(options.has('F'));
  syntax.set_case_sensitive(!options.has('i'));
  const RE2 pattern(options.has('F') || options.has('E') ? text : as_extended(text), syntax);
  if (!pattern.ok()) return call.fail("bad REGEX '" + text + "'", 2);
  if (options.has('s')) call.err = Streams().err;
  const bool named = options.has('H') || (options.operands.size() > 1 && !options.has('h'));
  long long count = 0;
  const int status = for_each_input(call, options, [&](const std::string& name, const std::string& content) {
    count += grep_text(call, options, pattern, named ? name + ":" : "", content);
  });
  return status != 0 ? 2 : static_cast<int>(count == 0);
}

int head_or_tail(Call& call, Options& options) {
  const bool head = call.words[0].ends_with("head");
  const std::string amount = options.value('c', options.value('n', "10"));
  const auto count = static_cast<std::size_t>(std::max(0LL, to_number(amount)));
  bool first = true;
  return for_each_input(call, options, [&](const std::string& name, const std::string& text) {
    if (options.operands.size() > 1) call.out(fmt::format("{}==> {} <==\n", first ? "" : "\n", name));
    first = false;
    if (options.has('c') && amount.starts_with('+') && !head)
      return call.out(
          std::string_view(text).substr(std::min(std::max<std::size_t>(count, 1) - 1, text.size())));
    std::vector<std::size_t> starts{0};
    for (std::size_t i = 1; i <= text.size(); ++i) {
      if (options.has('c') || text[i - 1] == '\n' || i == text.size()) starts.push_back(i);
    }
    const std::size_t units = starts.size() - 1;
    const std::size_t skipped =
        amount.starts_with('+') ? count - std::min<std::size_t>(count, 1) : units - std::min(count, units);
    call.out(head ? text.substr(0, starts[std::min(count, units)])
                  : text.substr(starts[std::min(skipped, units)]));
  });
}

int count_words(Call& call, Options& options) {
  return for_each_input(call, options, [&](const std::string& name, const std::string& text) {
    const bool all = options.values.empty();
    Lines shown;
    if (all || options.has('l')) shown.push_back(std::to_string(std::ranges::count(text, '\n')));
    if (all || options.has('w')) shown.push_back(std::to_string(words_of(text).size()));
    if (all || options.has('c')) shown.push_back(std::to_string(text.size()));
    if (name != "-") shown.push_back(name);
    call.out(fmt::format("{}\n", fmt::join(shown, " ")));
  });
}

// `ranges` is such as "1,3-5,7-".
bool is_chosen(const std::string& ranges, long long field) {
  return std::ranges::any_of(pieces_of(ranges, ','), [&](const std::string& range) {
    const std::size_t dash = range.find('-');
    if (dash == std::string::npos) return field == to_number(range);
    return field >= to_number(range.substr(0, dash)) &&
           (range.ends_with('-') || field <= to_number(range.substr(dash + 1)));
  });
}

int cut(Call& call, Options& options) {
  const std::string separator = options.value('d', "\t");
  return for_each_input(call, options, [&](const std::string&, const std::string& text) {
    for (const std::string& line : pieces_of(text)) {
      const Lines fields = pieces_of(line, separator[0]);
      Lines kept;
      for (std::size_t i = 0; i < fields.size(); ++i) {
        if (fields.size() == 1 || is_chosen(options.value('f'), i + 1)) kept.push_back(fields[i]);
      }
      call.out(fmt::format("{}\n", fmt::join(kept, separator)));
    }
  });
}

int sort(Call& call, Options& options) {
  Lines lines;
  const int status = for_each_input(call, options, [&](const std::string&, const std::string& text) {
    for (std::string& line : pieces_of(text)) lines.push_back(std::move(line));
  });
  std::sort(lines.begin(), lines.end(), [&](const std::string& a, const std::string& b) {
    return options.has('n') && to_number(a) != to_number(b) ? to_number(a) < to_number(b) : a < b;
  });
  if (options.has('u')) lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  if (options.has('r')) std::reverse(lines.begin(), lines.end());
  for (const std::string& line : lines) call.out(line + "\n");
  return status;
}

int translate(Call& call, Options& options) {
  if (options.operands.empty()) return call.fail("Needs 1 argument");
  const std::string from = unescaped(options.operands[0]);
  const std::string to = unescaped(options.operands.back());
  std::string text;
  for (const char letter : call.all_input()) {
    const std::size_t at = from.find(letter);
    if (at == std::string::npos) {
      text += letter;
    } else if (!options.has('d') && !to.empty()) {
      const char changed = to[std::min(at, to.size() - 1)];
      if (!options.has('s') || !text.ends_with(changed)) text += changed;
    }
  }
  call.out(text);
  return 0;
}

}  // namespace

void install_text_tools(Phone& phone) {
  phone.add_program("echo", echo);
  phone.add_program("printf", print_formatted);
  add_tool(phone, "cat", "", [](Call& call, Options& options) {
    return for_each_input(call, options,
                          [&](const std::string&, const std::string& text) { call.out(text); });
  });
  add_tool(phone, "grep", "EFHacihoqsvA:e:m:", grep);
  add_tool(phone, "head", "c:n:", head_or_tail);
  add_tool(phone, "tail", "c:n:", head_or_tail);
  add_tool(phone, "wc", "clw", count_words);
  add_tool(phone, "cut", "d:f:", cut);
  add_tool(phone, "sort", "nru", sort);
  add_tool(phone, "tr", "ds", translate);
}

}  // namespace frameowl::sim::android
