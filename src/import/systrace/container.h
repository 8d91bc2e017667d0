#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/byte_source.h"

namespace frameowl::systrace {

bool is_page(std::string_view head);

// A trace's lines, out of whatever holds them: plain text, the zlib stream of `atrace -z`, or a page.
class Container {
 public:
  explicit Container(ByteSource& file);

  // About `bytes` of whole lines, held in `buffer`; none at the end. Of a page, only what follows its viewer.
  std::string_view next_lines(std::size_t bytes, std::vector<char>& buffer);
  // At the end: a last line that has no line end.
  std::string_view unended_line() const { return in_viewer_ ? std::string_view() : carried_; }

  bool page() const { return page_; }
  bool was_cut() const { return text().was_cut(); }

 private:
  ByteSource& text() const { return inflated_ ? *inflated_ : file_; }
  std::string_view skip_viewer(std::string_view lines);

  ByteSource& file_;
  std::unique_ptr<ByteSource> inflated_;
  bool page_ = false;
  bool in_viewer_ = false;
  std::string carried_;
};

}  // namespace frameowl::systrace
