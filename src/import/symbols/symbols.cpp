#include "import/symbols/symbols.h"

#include "base/naming_errors.h"
#include "import/symbols/native_symbols.h"
#include "import/symbols/retrace.h"
#include "import/symbols/stack_table.h"
#include "os/input_file.h"

namespace frameowl {
namespace {

struct LoadedSymbols {
  std::string fingerprint;
  std::unique_ptr<const NativeSymbols> native;
  std::unique_ptr<const R8Mapping> mapping;
};

LoadedSymbols& loaded_symbols() {
  static LoadedSymbols symbols;
  return symbols;
}

}  // namespace

void use_symbols(const SymbolFiles& files) {
  LoadedSymbols symbols;
  if (!files.libraries.empty()) {
    symbols.native = std::make_unique<NativeSymbols>(files.libraries);
    symbols.fingerprint = symbols.native->fingerprint();
  }
  if (!files.mapping.empty()) {
    std::string text = read_whole_file(files.mapping, R8Mapping::kMaxBytes, FileContent::kText);
    symbols.fingerprint += std::to_string(std::hash<std::string>()(text));
    symbols.mapping =
        naming_errors(files.mapping, [&] { return std::make_unique<R8Mapping>(std::move(text)); });
  }
  loaded_symbols() = std::move(symbols);
}

std::string_view symbols_fingerprint() { return loaded_symbols().fingerprint; }

void name_code(Run& run) {
  const LoadedSymbols& symbols = loaded_symbols();
  if (symbols.native) symbols.native->apply(run);
  if (symbols.mapping) retrace(run, *symbols.mapping);
  rewrite_stacks(run, [](ProcessId, CallStack& calls) {
    for (StackNode& call : calls) call.address = 0;
  });
}

}  // namespace frameowl
