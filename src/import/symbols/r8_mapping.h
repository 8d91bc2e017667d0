#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace frameowl {

// A call in Java or Kotlin.
struct JavaCall {
  std::string type;
  std::string method;
  // Empty and 0 where they are not known.
  std::string file;
  std::uint32_t line = 0;

  bool operator==(const JavaCall&) const = default;
};

// The mapping.txt of R8 or ProGuard. A class's lines are read when it is asked for, since a real file has
// millions.
class R8Mapping {
 public:
  static constexpr std::size_t kMaxBytes = std::size_t{1} << 30;

  // Throws if the text lists no class.
  explicit R8Mapping(std::string text);
  R8Mapping(const R8Mapping&) = delete;
  R8Mapping& operator=(const R8Mapping&) = delete;

  // What R8 writes into an app as the name of its source files: "r8-map-id-" and this. May be empty.
  std::string_view id() const { return id_; }
  // Empty for a class that it does not list.
  std::string_view original_type(std::string_view obfuscated) const;
  bool lists_method(const JavaCall& obfuscated) const;
  // Whether a class of the package, or of one below it, kept its name, as an app's activities do.
  bool keeps_class_of(std::string_view package) const;

  // The calls in the source, the innermost first: several where methods were inlined. Without a line that is
  // only the outermost, and where that could be one of several methods, `method` has them all with bars
  // between. `callee` is the call that it made, if any. Empty for code that R8 moved out of its caller.
  std::vector<JavaCall> retrace(const JavaCall& call, const JavaCall* callee = nullptr) const;

 private:
  struct Type {
    std::string_view original;
    std::string_view body;
  };
  struct Range;

  std::vector<Range> ranges_of(const JavaCall& call) const;
  std::string file_of(std::string_view type) const;
  std::uint32_t line_in_caller(const JavaCall& call, std::span<const Range> ranges,
                               const JavaCall& callee) const;

  std::string text_;
  std::string_view id_;
  std::unordered_map<std::string_view, Type> types_;
  std::map<std::string_view, std::string_view> bodies_by_original_;
};

}  // namespace frameowl
