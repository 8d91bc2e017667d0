#include "devices/ios/codec/dtx.h"
#include "devices/wire/fault.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace ios = frameowl::devices::ios;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    ios::DtxDecoder decoder;
    for (const std::string_view half : {bytes.substr(0, size / 2), bytes.substr(size / 2)}) {
      decoder.feed(half);
      while (const std::optional<ios::DtxMessage> message = decoder.next())
        ios::decode_dtx_arguments(message->arguments);
    }
  } catch (const frameowl::LinkError&) {
    return 0;
  }
  return 0;
}
