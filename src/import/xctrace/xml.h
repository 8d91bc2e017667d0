#pragma once

#include <string>
#include <string_view>

#include "base/byte_source.h"
#include "base/error.h"

namespace frameowl::xctrace {

constexpr std::string_view kContentsRoot = "trace-toc";
constexpr std::string_view kTablesRoot = "trace-query-result";

class Attributes {
 public:
  explicit Attributes(const char** pairs) : pairs_(pairs) {}
  // Empty if it is not there.
  std::string_view operator[](std::string_view name) const;

 private:
  const char** pairs_;
};

class XmlHandler {
 public:
  virtual ~XmlHandler() = default;
  virtual void open(std::string_view name, Attributes attributes) = 0;
  // `text` is what stood after its last child.
  virtual void close(std::string_view name, std::string_view text) = 0;
};

// Where the next document's root element starts, or npos.
std::size_t find_root(std::string_view text);

// The documents of a source, one after the other. Text between them, such as a shell's prompt, is skipped.
class XmlDocuments {
 public:
  explicit XmlDocuments(ByteSource& source) : source_(source) {}

  // The name of the next one's root; empty at the end.
  std::string_view next();
  // False if the source ends inside it.
  bool parse(XmlHandler& handler);

 private:
  void consume(std::size_t count);

  ByteSource& source_;
  std::string consumed_;
  std::uint64_t bytes_ = 0;
  int documents_ = 0;
};

Error damaged(const Message& what);
Error too_large(const Message& what);

}  // namespace frameowl::xctrace
