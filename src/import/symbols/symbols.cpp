#include "import/symbols/symbols.h"

#include <fmt/format.h>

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
  std::unique_ptr<const R8Mapping> mapping_before;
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
  const auto load = [&](const std::string& path) -> std::unique_ptr<const R8Mapping> {
    if (path.empty()) return nullptr;
    std::string text = read_whole_file(path, R8Mapping::kMaxBytes, FileContent::kText);
    symbols.fingerprint += std::to_string(std::hash<std::string>()(text));
    return naming_errors(path, [&] { return std::make_unique<R8Mapping>(std::move(text)); });
  };
  symbols.mapping = load(files.mapping);
  symbols.mapping_before = load(files.mapping_before);
  loaded_symbols() = std::move(symbols);
}

std::string_view symbols_fingerprint() { return loaded_symbols().fingerprint; }

void name_code(Run& run, Build build) {
  const LoadedSymbols& symbols = loaded_symbols();
  if (symbols.native) symbols.native->apply(run);
  if (const auto& mapping = build == Build::kBefore ? symbols.mapping_before : symbols.mapping)
    retrace(run, *mapping);
  rewrite_stacks(run, [&](ProcessId, CallStack& calls) {
    for (StackNode& call : calls) {
      // An iPhone names no function, and this is what atos takes.
      if (run.capture.is_apple && call.function == 0 && call.library != 0)
        call.function = run.strings.intern(fmt::format("{}+{:#x}", run.strings[call.library], call.address));
      call.address = 0;
    }
  });
}

}  // namespace frameowl
