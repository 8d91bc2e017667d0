#include "devices/ios/codec/archive.h"

#include <map>

#include "devices/ios/codec/binary_plist.h"

namespace frameowl::devices::ios {
namespace {

using Kind = RawValue::Kind;

class Archiver {
 public:
  std::string write(const RawValue& root) {
    const RawValue top = root.is_null() ? RawValue::reference(0) : add(root);
    RawValue plist = RawValue::dictionary({{"$version", 100000},
                                           {"$archiver", "NSKeyedArchiver"},
                                           {"$top", RawValue::dictionary({{"root", top}})}});
    plist.add("$objects", RawValue::array(std::move(objects_)));
    return write_binary_plist(plist);
  }

 private:
  RawValue add(const RawValue& value) {
    const std::size_t index = objects_.size();
    objects_.emplace_back();
    RawValue flat = flatten(value);
    objects_[index] = std::move(flat);
    return RawValue::reference(index);
  }

  RawValue add_all(const RawValue::List& items) {
    RawValue references = RawValue::array();
    for (const RawValue& item : items) references.push(add(item));
    return references;
  }

  RawValue instance(const std::string& name, RawValue fields) {
    const auto [entry, is_new] = classes_.try_emplace(name, objects_.size());
    if (is_new) {
      objects_.push_back(
          RawValue::dictionary({{"$classname", name}, {"$classes", RawValue::array({name, "NSObject"})}}));
    }
    fields.add("$class", RawValue::reference(entry->second));
    return fields;
  }

  RawValue instance(const std::string& name, const char* key, const RawValue& field) {
    return instance(name, RawValue::dictionary({{key, field}}));
  }

  RawValue flatten(const RawValue& value) {
    switch (value.kind()) {
      case Kind::kNull: return instance("NSNull", RawValue::dictionary());
      case Kind::kDate: return instance("NSDate", "NS.time", *value.unix_seconds() - kAppleEpoch);
      case Kind::kUuid: return instance("NSUUID", "NS.uuidbytes", RawValue::data(value.bytes()));
      case Kind::kArray: return instance("NSArray", "NS.objects", add_all(value.items()));
      case Kind::kSet: return instance("NSSet", "NS.objects", add_all(value.items()));
      case Kind::kDictionary:
        return instance("NSDictionary", RawValue::dictionary({{"NS.keys", add_all(value.keys())},
                                                              {"NS.objects", add_all(value.items())}}));
      case Kind::kObject: return instance(value.class_name(), fields(value));
      default: return value;
    }
  }

  // An object holds its integers itself, as NSError does its code, and refers to everything else.
  RawValue fields(const RawValue& object) {
    RawValue result = RawValue::dictionary();
    for (std::size_t i = 0; i < object.keys().size(); ++i) {
      result.add(object.keys()[i], object.at(i).kind() == Kind::kInteger ? object.at(i) : add(object.at(i)));
    }
    return result;
  }

  RawValue::List objects_{"$null"};
  std::map<std::string, std::size_t> classes_;
};

}  // namespace

std::string archive(const RawValue& root) { return Archiver().write(root); }

}  // namespace frameowl::devices::ios
