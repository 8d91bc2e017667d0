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
  void require(bool success) const;

  std::string path_;
  std::FILE* file_;
};

void write_output(const std::string& path, std::string_view bytes);

}  // namespace frameowl
