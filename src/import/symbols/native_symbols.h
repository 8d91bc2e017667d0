#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "import/symbols/elf.h"
#include "import/symbols/stack_table.h"
#include "model/run.h"

namespace frameowl {

// Libraries with symbols, known by their build ids alone: a name never makes one fit.
class NativeSymbols {
 public:
  // ELF and Mach-O files, or folders that hold them at any depth. Throws for a path that has none.
  explicit NativeSymbols(const std::vector<std::string>& paths);

  // Gives the run's stacks their functions, files and lines, and remarks on a library that did not fit.
  void apply(Run& run) const;
  std::string fingerprint() const;

 private:
  struct Library {
    std::string path;
    ElfFacts facts;
    // Of a Mach-O file: which of its architectures, and what is added to an offset into that.
    std::string architecture = {};
    std::uint64_t text_address = 0;
  };

  bool add_file(const std::string& path);
  void add_library(Library library);
  void look_up(const Library& library, StringId build_id, const std::set<std::uint64_t>& addresses, Run& run,
               SourceLines& lines) const;

  std::string symbolizer_;
  std::map<std::string, Library, std::less<>> by_build_id_;
  std::set<std::string, std::less<>> file_names_;
};

}  // namespace frameowl
