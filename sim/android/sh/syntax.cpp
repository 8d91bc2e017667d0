#include "sim/android/sh/syntax.h"

#include <algorithm>

namespace frameowl::sim::android::sh {
namespace {

using Kind = Command::Kind;

constexpr int kMaxDepth = 64;
constexpr std::string_view kOperators[] = {"&&", "||", ">>", ">&", "<<", ";", "&",
                                           "|",  "(",  ")",  "<",  ">",  "\n"};
constexpr std::string_view kClosers[] = {"", ")", "}", "then", "elif", "else", "fi", "do", "done"};

void check_depth(int depth) {
  if (depth > kMaxDepth) throw SyntaxError("nested too deeply", false);
}

class Parser {
 public:
  explicit Parser(std::string_view& text) : text_(text) {}

  Command line() {
    Command commands = list(false);
    if (!peek().empty()) expect("\n");
    return commands;
  }

 private:
  // The next operator or word as written; empty at the end.
  std::string_view peek() {
    while (text_.starts_with(' ') || text_.starts_with('\t') || text_.starts_with("\\\n")) {
      text_.remove_prefix(text_[0] == '\\' ? 2 : 1);
    }
    if (text_.starts_with('#')) text_.remove_prefix(std::min(text_.find('\n'), text_.size()));
    for (const std::string_view name : kOperators) {
      if (text_.starts_with(name)) return name;
    }
    std::size_t end = 0;
    while (end < text_.size() &&
           std::string_view(" \t\n;&|()<>").find(text_[end]) == std::string_view::npos) {
      end = end_of_construct(text_, end, depth_);
    }
    return text_.substr(0, end);
  }

  bool at_word() { return !peek().empty() && std::ranges::count(kOperators, peek()) == 0; }
  std::string take() {
    const std::string token(peek());
    text_.remove_prefix(token.size());
    return token;
  }
  bool accept(std::string_view token) { return peek() == token && !take().empty(); }
  void skip_newlines() {
    while (peek() == "\n") take();
  }
  [[noreturn]] void unexpected() {
    if (peek().empty()) throw SyntaxError("unexpected EOF", true);
    throw SyntaxError("'" + take() + "' unexpected", false);
  }
  void expect(std::string_view token) {
    if (!accept(token)) unexpected();
  }
  std::string word() {
    if (!at_word()) unexpected();
    return take();
  }

  Command list(bool spans_lines = true) {
    check_depth(++depth_);
    Command commands{Kind::kList};
    while (true) {
      if (spans_lines) skip_newlines();
      if (peek() == "\n" || std::ranges::count(kClosers, peek()) > 0) break;
      commands.parts.push_back(and_or());
      if (accept("&")) {
        commands.parts.back() = {Kind::kBackground, {}, {commands.parts.back()}};
      } else if (!accept(";") && peek() != "\n") {
        break;
      }
    }
    --depth_;
    return commands;
  }

  Command list_until(std::string_view closer) {
    Command commands = list();
    expect(closer);
    return commands;
  }

  Command and_or() {
    Command chain{Kind::kAndOr, {}, {pipeline()}};
    while (peek() == "&&" || peek() == "||") {
      chain.words.push_back(take());
      skip_newlines();
      chain.parts.push_back(pipeline());
    }
    return chain.parts.size() == 1 ? std::move(chain.parts[0]) : std::move(chain);
  }

  Command pipeline() {
    const bool negated = accept("!");
    Command pipe{Kind::kPipe, {}, {command()}};
    while (accept("|")) {
      skip_newlines();
      pipe.parts.push_back(command());
    }
    if (negated) return {Kind::kNot, {}, {std::move(pipe)}};
    return pipe.parts.size() == 1 ? std::move(pipe.parts[0]) : std::move(pipe);
  }

  Command command() {
    Command result = compound();
    const bool simple = result.kind == Kind::kSimple;
    while (true) {
      if (redirection(result)) continue;
      if (!simple || !at_word()) break;
      result.words.push_back(take());
    }
    if (simple && result.words.empty() && result.redirections.empty()) unexpected();
    return result;
  }

  // An empty simple command if none begins here.
  Command compound() {
    if (accept("{")) return list_until("}");
    if (accept("(")) return {Kind::kSubshell, {}, {list_until(")")}};
    if (accept("if")) return branches();
    if (accept("while")) return {Kind::kWhile, {}, {list_until("do"), list_until("done")}};
    if (accept("until")) return {Kind::kUntil, {}, {list_until("do"), list_until("done")}};
    if (!accept("for")) return {};
    Command loop{Kind::kFor, {word()}};
    expect("in");
    while (at_word()) loop.words.push_back(take());
    accept(";");
    skip_newlines();
    expect("do");
    loop.parts.push_back(list_until("done"));
    return loop;
  }

  Command branches() {
    check_depth(++depth_);
    Command choice{Kind::kIf, {}, {list_until("then"), list()}};
    if (accept("elif")) {
      choice.parts.push_back(branches());
    } else {
      if (accept("else")) choice.parts.push_back(list());
      expect("fi");
    }
    --depth_;
    return choice;
  }

  bool redirection(Command& target) {
    const std::string_view next = peek();
    const bool numbered = (next == "0" || next == "1" || next == "2") && text_.find_first_of("<>") == 1;
    const int descriptor = numbered ? take()[0] - '0' : (next == "<" ? 0 : 1);
    if (peek() != "<" && !peek().starts_with('>')) return false;
    target.redirections.push_back({descriptor, take(), word()});
    return true;
  }

  std::string_view& text_;
  int depth_ = 0;
};

}  // namespace

Command take_line(std::string_view& text) {
  std::string_view rest = text;
  Command commands = Parser(rest).line();
  text = rest;
  return commands;
}

std::size_t end_of_construct(std::string_view text, std::size_t at, int depth) {
  check_depth(depth);
  const std::string_view rest = text.substr(at);
  if (rest[0] == '\\') return std::min(at + 2, text.size());
  const bool dollar = rest.starts_with("$(") || rest.starts_with("${");
  if (!dollar && std::string_view("'\"`(").find(rest[0]) == std::string_view::npos) return at + 1;
  const char opener = rest[dollar ? 1 : 0];
  const char closer = opener == '(' ? ')' : (opener == '{' ? '}' : opener);
  for (std::size_t i = at + (dollar ? 2 : 1); i < text.size();) {
    if (text[i] == closer) return i + 1;
    const bool literal = opener == '\'' || (opener == '`' && text[i] != '\\') ||
                         (opener == '"' && (text[i] == '\'' || text[i] == '('));
    i = literal ? i + 1 : end_of_construct(text, i, depth + 1);
  }
  throw SyntaxError("no closing quote", true);
}

}  // namespace frameowl::sim::android::sh
