#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/byte_source.h"
#include "base/error.h"

namespace frameowl::xctrace {

constexpr std::string_view kContentsRoot = "trace-toc";
constexpr std::string_view kTablesRoot = "trace-query-result";

struct Attribute {
  std::string_view name;
  std::string_view value;
};

struct Attributes {
  std::span<const Attribute> all;

  // Empty if it is not there.
  std::string_view operator[](std::string_view name) const {
    for (const Attribute& attribute : all) {
      if (attribute.name == name) return attribute.value;
    }
    return {};
  }
};

// Its arguments are valid during the call.
class XmlHandler {
 public:
  virtual ~XmlHandler() = default;
  virtual void open(std::string_view name, Attributes attributes) = 0;
  // `text` is what stood before its first child.
  virtual void close(std::string_view name, std::string_view text) = 0;
};

// Where the next document's root element starts, or npos.
std::size_t find_root(std::string_view text);

// The documents of a source, one after the other. Text between them, such as a shell's prompt, is skipped.
// A document is parsed some rows at a time, so its size costs no memory.
class XmlDocuments {
 public:
  explicit XmlDocuments(ByteSource& source) : source_(source) {}

  // The name of the next one's root; empty at the end.
  std::string_view next();
  // False if the source ends inside it. The handler has then seen its whole rows.
  bool parse(XmlHandler& handler, unsigned threads);

 private:
  class Batch;
  enum class Progress { kAtStart, kBetweenRows, kEnded, kCut };

  bool read_more();
  std::size_t find_end() const;
  void take(std::size_t count, std::string& to);

  ByteSource& source_;
  // Read, and not yet parsed. It starts `taken_` bytes into the source.
  std::string pending_;
  std::uint64_t taken_ = 0;
  std::string_view root_;
  Progress progress_ = Progress::kAtStart;
  int documents_ = 0;
};

Error damaged(const Message& what);
Error too_large(const Message& what);

}  // namespace frameowl::xctrace
