#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct ZSTD_CCtx_s;

// With zstd.
namespace frameowl::recording {

class Packer {
 public:
  Packer();

  // Valid until the next call.
  std::string_view pack(std::string_view plain);

 private:
  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
  std::string packed_;
};

// Missing if it is damaged.
std::optional<std::string> unpacked(std::string_view packed);

}  // namespace frameowl::recording
