#include "import/systrace/process_dump.h"

#include "base/text.h"

namespace frameowl::systrace {
namespace {

// Android calls user 0's app 229 "u0_a229".
std::optional<std::int64_t> uid_of(std::string_view user) {
  if (user == "root") return 0;
  if (user == "system") return 1000;
  if (!take_prefix(user, "u")) return std::nullopt;
  const auto person = take_number<std::uint16_t>(user);
  if (!person || !take_prefix(user, "_a")) return std::nullopt;
  const auto app = to_number<std::uint16_t>(user);
  if (!app) return std::nullopt;
  return *person * std::int64_t{100'000} + 10'000 + *app;
}

// The name follows the state's letter. The columns before that may be blank.
std::string_view after_state(std::string_view columns) {
  while (!columns.empty()) {
    const std::string_view word = take_word(columns);
    if (word.size() == 1 && !is_digit(word[0]) && word != "-") break;
  }
  return columns;
}

}  // namespace

void ProcessDump::add_line(std::string_view line, RunBuilder& builder) {
  std::string_view header = line;
  if (take_word(header) == "USER" && take_word(header) == "PID") {
    const std::string_view third = take_word(header);
    if (third == "PPID") {
      table_ = take_word(header) == "VSIZE" ? Table::kBoth : Table::kProcesses;
    } else {
      table_ = third == "TID" && header == "CMD" ? Table::kThreads : Table::kNone;
    }
  } else if (table_ != Table::kNone && !add_row(line, builder)) {
    table_ = Table::kNone;
  }
}

bool ProcessDump::add_row(std::string_view row, RunBuilder& builder) {
  const std::string_view user = take_word(row);
  const auto pid = to_number<std::uint32_t>(take_word(row));
  const auto other = to_number<std::uint32_t>(take_word(row));
  if (!pid || !other) return false;
  if (table_ == Table::kThreads) {
    builder.add(ThreadFact{kUndated, *other, *pid, builder.intern(row)});
    return true;
  }
  const std::uint64_t size = to_number<std::uint64_t>(take_word(row)).value_or(0);
  std::string_view name = after_state(row);
  // A thread has its process as the parent, and shares its memory.
  if (table_ == Table::kBoth && *other == last_process_ && size == last_process_size_ && size != 0) {
    builder.add(ThreadFact{kUndated, *pid, *other, builder.intern(name)});
    return true;
  }
  last_process_ = *pid;
  last_process_size_ = size;
  if (table_ == Table::kProcesses) name = name.substr(0, name.find(' '));
  if (take_prefix(name, "[") && name.ends_with(']')) name.remove_suffix(1);
  builder.add(ProcessFact{kUndated, *pid, builder.intern(name), uid_of(user)});
  return true;
}

}  // namespace frameowl::systrace
