#include "devices/ios/codec/plist.h"

#include <plist/plist.h>

#include <cstdlib>
#include <memory>

#include "devices/ios/codec/binary_plist.h"
#include "devices/wire/bytes.h"

namespace frameowl::devices::ios {
namespace {

using Kind = RawValue::Kind;
using Tree = std::unique_ptr<void, decltype(&plist_free)>;
using Allocation = std::unique_ptr<void, decltype(&std::free)>;

// libplist frees its tree by recursion, so the depth must be bounded before it parses.
void check_container_count(std::string_view xml) {
  constexpr int kMaxContainers = 10'000;
  int count = 0;
  for (const std::string_view tag : {"<array", "<dict"}) {
    for (std::size_t at = xml.find(tag); at != std::string_view::npos; at = xml.find(tag, at + 1)) ++count;
  }
  if (count > kMaxContainers) bad_data(say("a property list with more than 10000 arrays and dictionaries"));
}

template <class Scalar>
Scalar get(plist_t node, void (*getter)(plist_t, Scalar*)) {
  Scalar scalar{};
  getter(node, &scalar);
  return scalar;
}

RawValue from_node(plist_t node, int depth);

RawValue from_dictionary(plist_t node, int depth) {
  RawValue result = RawValue::dictionary();
  const Allocation iterator(get(node, plist_dict_new_iter), std::free);
  while (true) {
    char* key = nullptr;
    plist_t item = nullptr;
    plist_dict_next_item(node, iterator.get(), &key, &item);
    const Allocation owner(key, std::free);
    if (key == nullptr || item == nullptr) break;
    result.add(key, from_node(item, depth + 1));
  }
  const std::optional<std::int64_t> uid = result["CF$UID"].integer();
  return uid ? RawValue::reference(*uid) : result;
}

RawValue from_node(plist_t node, int depth) {
  check_nesting(depth);
  std::uint64_t size = 0;
  switch (plist_get_node_type(node)) {
    case PLIST_BOOLEAN: return get(node, plist_get_bool_val) != 0;
    case PLIST_UINT: return get(node, plist_get_uint_val);
    case PLIST_REAL: return get(node, plist_get_real_val);
    case PLIST_UID: return RawValue::reference(get(node, plist_get_uid_val));
    case PLIST_DICT: return from_dictionary(node, depth);
    case PLIST_STRING: {
      const char* text = plist_get_string_ptr(node, &size);
      return text != nullptr ? text : "";
    }
    case PLIST_DATA: {
      const char* bytes = plist_get_data_ptr(node, &size);
      return RawValue::data(bytes != nullptr ? std::string(bytes, size) : "");
    }
    case PLIST_DATE: {
      std::int32_t seconds = 0;
      std::int32_t microseconds = 0;
      plist_get_date_val(node, &seconds, &microseconds);
      return RawValue::date(kAppleEpoch + seconds + microseconds / 1e6);
    }
    case PLIST_ARRAY: {
      RawValue result = RawValue::array();
      for (std::uint32_t i = 0; i < plist_array_get_size(node); ++i) {
        result.push(from_node(plist_array_get_item(node, i), depth + 1));
      }
      return result;
    }
    default: return {};
  }
}

plist_t to_node(const RawValue& value) {
  switch (value.kind()) {
    case Kind::kBool: return plist_new_bool(value.is_true());
    case Kind::kInteger:
#ifdef FRAMEOWL_PLIST_HAS_INT
      return plist_new_int(*value.integer());
#endif
    case Kind::kUnsigned: return plist_new_uint(*value.integer());
    case Kind::kReference: return plist_new_uid(*value.integer());
    case Kind::kReal: return plist_new_real(*value.number());
    case Kind::kText: return plist_new_string(value.text().c_str());
    case Kind::kData:
    case Kind::kUuid: return plist_new_data(value.bytes().data(), value.bytes().size());
    case Kind::kDate:
      return plist_new_date(static_cast<std::int32_t>(*value.unix_seconds() - kAppleEpoch), 0);
    default: break;
  }
  plist_t node = value.is_list() ? plist_new_array() : plist_new_dict();
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    if (value.at(i).is_null()) continue;
    plist_t item = to_node(value.at(i));
    value.is_list() ? plist_array_append_item(node, item)
                    : plist_dict_set_item(node, value.keys()[i].text().c_str(), item);
  }
  return node;
}

}  // namespace

RawValue read_plist(std::string_view bytes) {
  if (is_binary_plist(bytes)) {
    BinaryPlist plist(bytes);
    return plist.value(plist.root());
  }
  check_container_count(bytes);
  const std::string terminated(bytes);  // libplist reads numbers with the C library, past the given length.
  plist_t root = nullptr;
  plist_from_xml(terminated.c_str(), static_cast<std::uint32_t>(terminated.size()), &root);
  if (root == nullptr) bad_data(say("something that is not a property list"));
  const Tree tree(root, plist_free);
  return from_node(root, 0);
}

std::string write_xml_plist(const RawValue& value) {
  const Tree tree(to_node(value), plist_free);
  char* xml = nullptr;
  std::uint32_t size = 0;
  plist_to_xml(tree.get(), &xml, &size);
  const Allocation owner(xml, std::free);
  return {xml, size};
}

}  // namespace frameowl::devices::ios
