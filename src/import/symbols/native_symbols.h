#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "import/symbols/elf.h"
#include "model/run.h"

namespace frameowl {

// Libraries with symbols, known by their build ids alone: a name never makes one fit.
class NativeSymbols {
 public:
  // ELF files, or folders that hold them at any depth. Throws for a path that has none.
  explicit NativeSymbols(const std::vector<std::string>& paths);

  // Gives the run's stacks their functions, files and lines, and remarks on a library that did not fit.
  void apply(Run& run) const;
  std::string fingerprint() const;

 private:
  struct Library {
    std::string path;
    ElfFacts facts;
  };

  bool add_file(const std::string& path);

  std::string symbolizer_;
  std::map<std::string, Library, std::less<>> by_build_id_;
  std::set<std::string, std::less<>> file_names_;
};

}  // namespace frameowl
