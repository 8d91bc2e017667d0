#include "devices/ios/codec/archive.h"
#include "devices/ios/codec/binary_plist.h"
#include "devices/ios/codec/plist.h"
#include "devices/wire/bytes.h"

namespace frameowl::devices::ios {
namespace {

using Node = BinaryPlist::Node;

class Unarchiver {
 public:
  explicit Unarchiver(std::string_view bytes)
      : plist_(bytes), objects_(required(plist_.root(), "$objects")) {}

  RawValue top() {
    const Node top = required(plist_.root(), "$top");
    const std::optional<Node> root = plist_.field(top, "root");
    return decode(root ? *root : top, 0);
  }

 private:
  Node required(const Node& dictionary, std::string_view key) {
    const std::optional<Node> found = plist_.field(dictionary, key);
    if (!found) bad_data(say("an archive without {}", key));
    return *found;
  }

  // The object that a UID stands for. UID 0 is nil.
  Node follow(const Node& node) const {
    if (node.type != BinaryPlist::kUid) return node;
    const std::uint64_t index = load_be(node.body);
    return index == 0 ? Node() : plist_.child(objects_, index);
  }

  RawValue decode(const Node& reference, int depth) {
    const Node node = follow(reference);
    if (node.type < BinaryPlist::kArray) return plist_.value(node);
    check_nesting(depth);
    if (node.type != BinaryPlist::kDictionary) return RawValue::array(list(node, depth));
    const std::optional<Node> type = plist_.field(node, "$class");
    if (!type) return fields(node, depth);
    return instance(follow(required(follow(*type), "$classname")).body, node, depth);
  }

  RawValue instance(std::string_view name, const Node& node, int depth) {
    const auto is = [&](std::string_view base) {
      return name.ends_with(base) && (name.size() == base.size() + 2
                                          ? name.starts_with("NS")
                                          : name.size() == base.size() + 9 && name.starts_with("NSMutable"));
    };
    if (is("Dictionary")) return dictionary(node, depth);
    if (is("Array")) return RawValue::array(list(required(node, "NS.objects"), depth));
    if (is("Set")) return RawValue::set(list(required(node, "NS.objects"), depth));
    if (is("String")) return decode(required(node, "NS.string"), depth + 1);
    if (is("Data")) return decode(required(node, "NS.data"), depth + 1);
    if (is("UUID")) return RawValue::uuid(decode(required(node, "NS.uuidbytes"), depth + 1).bytes());
    if (is("Null")) return {};
    if (is("Date")) {
      const std::optional<double> time = decode(required(node, "NS.time"), depth + 1).number();
      if (!time) bad_data(say("an archived date that is not a number"));
      return RawValue::date(*time + kAppleEpoch);
    }
    plist_.spend(name.size());
    return RawValue::object(std::string(name), fields(node, depth));
  }

  RawValue dictionary(const Node& node, int depth) {
    RawValue::List keys = list(required(node, "NS.keys"), depth);
    RawValue::List values = list(required(node, "NS.objects"), depth);
    if (keys.size() != values.size())
      bad_data(say("an archived dictionary whose keys and values do not pair up"));
    return RawValue::from_columns(std::move(keys), std::move(values));
  }

  RawValue::List list(const Node& node, int depth) {
    plist_.spend(node.count * sizeof(RawValue));
    RawValue::List items;
    items.reserve(node.count);
    for (std::uint64_t i = 0; i < node.count; ++i) items.push_back(decode(plist_.child(node, i), depth + 1));
    return items;
  }

  RawValue fields(const Node& node, int depth) {
    plist_.spend(4 * node.count * sizeof(RawValue));
    RawValue result = RawValue::dictionary();
    for (std::uint64_t i = 0; i < node.count; ++i) {
      RawValue key = plist_.value(plist_.child(node, i), depth);
      if (key.text() != "$class")
        result.add(std::move(key), decode(plist_.child(node, node.count + i), depth + 1));
    }
    return result;
  }

  BinaryPlist plist_;
  Node objects_;
};

}  // namespace

RawValue unarchive(std::string_view bytes) {
  if (bytes.starts_with("<?xml")) return Unarchiver(write_binary_plist(read_plist(bytes))).top();
  return Unarchiver(bytes).top();
}

}  // namespace frameowl::devices::ios
