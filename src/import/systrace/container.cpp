#include "import/systrace/container.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "import/systrace/compressed.h"
#include "import/systrace/event_line.h"
#include "import/systrace/reader.h"

namespace frameowl::systrace {

bool is_page(std::string_view head) {
  head.remove_prefix(std::min(head.size(), head.find_first_not_of(" \t\r\n")));
  const std::string start = lower_case(head.substr(0, 16));
  return start.starts_with("<!doctype html") || start.starts_with("<html");
}

Container::Container(ByteSource& file) : file_(file), inflated_(open_compressed(file)) {
  const std::string_view head = text().peek(kHeadBytes);
  if (contains(head, "\r") && !contains(head, "\n")) {
    throw Error(Error::Kind::kInput, say("has carriage returns alone as its line ends"),
                say("Save it with LF or CRLF line ends."));
  }
  page_ = in_viewer_ = is_page(head);
}

std::string_view Container::next_lines(std::size_t bytes, std::vector<char>& buffer) {
  while (true) {
    const std::size_t held = carried_.size();
    buffer.resize(std::max(buffer.size(), held + bytes));
    std::ranges::copy(carried_, buffer.begin());
    const std::size_t count = text().read({buffer.data() + held, bytes});
    if (count == 0) return {};
    const std::string_view all(buffer.data(), held + count);
    const std::size_t whole = all.rfind('\n') + 1;
    // A line that is too long for an event stays too long without its middle.
    carried_ = all.substr(whole, kMaxLineBytes);
    const std::string_view lines = skip_viewer(all.substr(0, whole));
    if (!lines.empty()) return lines;
  }
}

// The viewer's script mentions these openings too, but never at the start of a line.
std::string_view Container::skip_viewer(std::string_view lines) {
  while (in_viewer_ && !lines.empty()) {
    const std::string_view line = trim_front(take_line(lines));
    in_viewer_ =
        !line.starts_with("<script class=\"trace-data\"") && !line.starts_with("var linuxPerfData = \"");
  }
  return lines;
}

}  // namespace frameowl::systrace
