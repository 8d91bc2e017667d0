#include "devices/ios/codec/frames.h"
#include "devices/wire/bytes.h"
#include "devices/wire/fault.h"
#include "fuzz/ios/stream_of.h"

namespace {

using namespace frameowl;
using namespace frameowl::devices;

template <class Frame>
void read_until_refused(std::string_view bytes, Frame (*read)(Stream&, const Deadline&)) {
  Stream stream = stream_of(bytes);
  try {
    while (true) read(stream, WaitLimit().deadline());
  } catch (const LinkError&) {
    return;
  }
}

}  // namespace

// Each framing also gets the bytes as the body of a sound header, which chance would hardly make.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  read_until_refused(bytes, ios::read_mux_frame);
  read_until_refused(bytes, ios::read_plist_frame);
  read_until_refused(bytes, ios::read_tunnel_frame);
  read_until_refused(bytes, ios::read_afc_frame);
  read_until_refused(bytes, ios::read_http2_frame);
  ios::split_afc_strings(bytes);

  std::string mux;
  for (const std::size_t field : {16 + size, std::size_t{1}, std::size_t{8}, size}) append_le(mux, field, 4);
  read_until_refused(mux + bytes, ios::read_mux_frame);
  std::string length;
  append_be(length, size, 4);
  read_until_refused(length + bytes, ios::read_plist_frame);
  read_until_refused("CDTunnel" + length.substr(2) + bytes, ios::read_tunnel_frame);
  read_until_refused("CFA6LPAA" + bytes, ios::read_afc_frame);
  read_until_refused(length.substr(1) + bytes + "header", ios::read_http2_frame);
  return 0;
}
