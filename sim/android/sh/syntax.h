#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// The part of the POSIX shell language that the simulated `sh` knows: all but functions, `case` and
// here-documents.
namespace frameowl::sim::android::sh {

class SyntaxError : public std::runtime_error {
 public:
  SyntaxError(const std::string& what, bool more_would_help)
      : std::runtime_error(what), incomplete(more_would_help) {}

  // The text ended within a quote or a command.
  bool incomplete;
};

struct Redirection {
  int descriptor = 1;
  // "<", ">", ">>" or ">&".
  std::string kind;
  std::string word;
};

struct Command {
  enum class Kind { kSimple, kList, kSubshell, kBackground, kAndOr, kPipe, kNot, kIf, kFor, kWhile, kUntil };

  Kind kind = Kind::kSimple;
  // As written, with their quotes. kFor: the variable, then the values. kAndOr: the operators between the
  // parts.
  std::vector<std::string> words;
  // kIf: condition, branch, and perhaps the other branch. kWhile and kUntil: condition and body.
  std::vector<Command> parts;
  std::vector<Redirection> redirections;
};

// Takes the commands of the first line off `text`, with the lines that they run on into.
Command take_line(std::string_view& text);

// Where the escape, quote or $-construct that begins at `at` ends; at + 1 for any other letter.
std::size_t end_of_construct(std::string_view text, std::size_t at, int depth = 0);

}  // namespace frameowl::sim::android::sh
