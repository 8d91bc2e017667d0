#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <utility>

namespace frameowl::library {

// Texts that a user keeps by name, such as queries, in the file KIND.json of Frameowl's home. Any thread may
// call it.
class NamedTexts {
 public:
  NamedTexts(const std::filesystem::path& home, std::string kind)
      : path_(home / (kind + ".json")), kind_(std::move(kind)) {}

  std::map<std::string, std::string> all() const;
  // An empty text removes it.
  void save(const std::string& name, const std::string& text);

 private:
  std::filesystem::path path_;
  std::string kind_;
  std::mutex mutex_;
};

}  // namespace frameowl::library
