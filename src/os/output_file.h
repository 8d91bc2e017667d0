#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace frameowl {

// The file at `path`, or standard output for "-". Each failure is an Error.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  // Only this tells whether all was written.
  void close();

 private:
  std::FILE* open_draft_or_file();
  bool name_draft();
  void require(bool success) const;

  std::string path_;
  // The file behind any links.
  std::string target_;
  // Empty if it is written in place.
  std::string draft_;
  // A draft without a name goes with its process, however that ends.
  bool draft_has_name_ = false;
  std::FILE* file_ = nullptr;
};

void write_output(const std::string& path, std::string_view bytes);

}  // namespace frameowl
