#include <cstdint>

#include "base/error.h"
#include "os/temporary_folder.h"
#include "recording/block_codec.h"
#include "recording/block_file.h"
#include "recording/reader.h"

// The input is a series of blocks: a byte each for kind, second and size, and the content. They get true
// checksums, which would otherwise keep the fuzzer from all that lies behind them.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  static const TemporaryFolder folder;
  const std::string path = folder.path("run");
  std::filesystem::remove(path);
  recording::BlockWriter writer(path);
  writer.append(recording::BlockKind::kSeries, 0, "");
  writer.append(recording::BlockKind::kInfo, 0, recording::encode_info({}));
  for (std::string_view rest(reinterpret_cast<const char*>(data), size); rest.size() >= 3;) {
    const auto byte = [&](int at) { return static_cast<std::uint8_t>(rest[at]); };
    const std::string_view content = rest.substr(3, byte(2));
    writer.append(static_cast<recording::BlockKind>(byte(0) % 8), byte(1) * kSecond, content);
    rest.remove_prefix(3 + content.size());
  }
  writer.flush();
  try {
    const recording::Reader reader(path);
    for (const Attachment& attachment : reader.read_all().attachments) reader.attachment_bytes(attachment.id);
    reader.for_each_entry([](const RawEvent&) {}, [](const Tick&) {});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
