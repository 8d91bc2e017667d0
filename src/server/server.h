#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/phones/phones.h"
#include "os/deadline.h"

namespace frameowl::server {

struct Options {
  // The library is inside it.
  std::filesystem::path home;
  phones::Platforms platforms;
  // 0 takes a free one.
  std::uint16_t port = 0;
  // Are added to the library, and the first is opened.
  std::vector<std::string> files;
  std::uint64_t upload_limit = std::uint64_t{4} << 30;
  bool demo = false;
  // For the page to show.
  std::vector<Message> notes;
  std::shared_ptr<Cancellation> stop = std::make_shared<Cancellation>();
};

// Runs the workbench until Options::stop, and then finishes its recordings. `ready` is given the URL.
void serve(Options options, const std::function<void(const std::string&)>& ready);

}  // namespace frameowl::server
