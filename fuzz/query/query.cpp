#include <cstddef>
#include <cstdint>
#include <string_view>

#include "app/mcp/session.h"
#include "app/query/answer.h"
#include "base/error.h"

// As SQL, and as an agent's message.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  mcp::Workspace no_folders({}, 1);
  mcp::reply_to(no_folders, text);
  static const Run run;
  query::Database database({{"empty", &run}});
  try {
    const query::Answer answer(database, text, {.table = true, .csv = true, .json = true, .most_rows = 100},
                               [] { return true; });
    answer.table();
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
