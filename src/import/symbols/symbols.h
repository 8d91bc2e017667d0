#pragma once

#include <string>
#include <vector>

#include "model/run.h"

namespace frameowl {

struct SymbolFiles {
  // ELF files and dSYMs, or folders of them.
  std::vector<std::string> libraries;
  // Of R8, for the build under test and for the one that it is compared with; may be empty.
  std::string mapping;
  std::string mapping_before = {};
};

// A mapping has no id that every trace carries, so the user says which build each is of.
enum class Build { kUnderTest, kBefore };

// For the whole program, as --symbols and --mapping set it: call it before any run is read. Throws for a
// path that holds no symbols.
void use_symbols(const SymbolFiles& files);
// Differs where the symbols in use do, so that a result that was kept can be told from a fresh one.
std::string_view symbols_fingerprint();

// The last step of reading a run: names its code by those symbols, and makes one node of all calls that are
// then alike.
void name_code(Run& run, Build build);

}  // namespace frameowl
