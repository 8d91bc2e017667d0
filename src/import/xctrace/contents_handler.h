#pragma once

#include <string>
#include <vector>

#include "import/xctrace/tables.h"
#include "import/xctrace/xml.h"

namespace frameowl::xctrace {

// Reads a table of contents.
class ContentsHandler final : public XmlHandler {
 public:
  void open(std::string_view name, Attributes attributes) override;
  void close(std::string_view name, std::string_view text) override;

  Contents take() { return std::move(contents_); }

 private:
  bool is_in(std::string_view parent) const { return !contents_.runs.empty() && path_.back() == parent; }

  Contents contents_;
  std::vector<std::string> path_;
};

}  // namespace frameowl::xctrace
