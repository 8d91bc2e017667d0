#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>

namespace frameowl::query {

// The queries that a user has named, in one file of Frameowl's home. Any thread may call it.
class SavedQueries {
 public:
  explicit SavedQueries(const std::filesystem::path& home) : path_(home / "queries.json") {}

  // The SQL by its name.
  std::map<std::string, std::string> all() const;
  // Empty SQL removes it.
  void save(const std::string& name, const std::string& sql);

 private:
  std::filesystem::path path_;
  std::mutex mutex_;
};

}  // namespace frameowl::query
