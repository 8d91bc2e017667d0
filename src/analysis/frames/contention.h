#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace frameowl {

// What ART writes into the name of a slice in which a thread waits for a lock. What it left out is empty.
struct Contention {
  std::string_view owner_thread;
  std::optional<std::int64_t> owner_tid;
  // Each as in "com.example.Cache.save (Cache.java:42)".
  std::string held_in;
  std::string wanted_in;
};

Contention contention_of(std::string_view slice_name);

}  // namespace frameowl
