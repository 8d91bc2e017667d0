#include "analysis/frames/contention.h"

#include "analysis/frames/slice_names.h"
#include "base/text.h"

namespace frameowl {
namespace {

// From "void com.example.Cache.save(int, long)(Cache.java:42)".
std::string method_and_line(std::string_view text) {
  const std::size_t arguments = text.find('(');
  if (arguments == kNotFound) return {};
  std::string_view method = text.substr(0, arguments);
  method.remove_prefix(method.rfind(' ') + 1);
  // Long names are cut off, and a build without debug information has "(:-1)" or "(Cache.java:-2)".
  std::string_view source = text.substr(text.rfind('('));
  const std::size_t colon = source.rfind(':');
  if (text.rfind('(') == arguments || colon == kNotFound || colon == 1 || !source.ends_with(')'))
    return std::string(method);
  if (source[colon + 1] == '-') source = source.substr(0, colon);
  return std::string(method).append(" ").append(source).append(source.ends_with(')') ? "" : ")");
}

}  // namespace

Contention contention_of(std::string_view name) {
  Contention found;
  if (!take_prefix(name, "monitor contention with owner ")) {
    const std::size_t tid = name.find("(owner tid");
    if (tid != kNotFound) found.owner_tid = first_number(name.substr(tid));
    return found;
  }
  constexpr std::string_view kFrom = " blocking from ";
  if (const std::size_t from = name.find(kFrom); from != kNotFound)
    found.wanted_in = method_and_line(name.substr(from + kFrom.size()));
  name = name.substr(0, name.find(" waiters="));
  constexpr std::string_view kAt = ") at ";
  if (const std::size_t at = name.find(kAt); at != kNotFound) {
    found.held_in = method_and_line(name.substr(at + kAt.size()));
    name = name.substr(0, at);
  }
  const std::size_t tid = name.rfind(" (");
  found.owner_thread = name.substr(0, tid);
  if (tid != kNotFound) found.owner_tid = first_number(name.substr(tid));
  return found;
}

}  // namespace frameowl
