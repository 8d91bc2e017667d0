#pragma once

#include <random>
#include <string>
#include <string_view>

namespace frameowl::test {

// With a few bytes changed, removed or repeated, or a number made extreme.
inline std::string damaged(std::string text, std::mt19937& random) {
  constexpr std::string_view kPieces[] = {"-", ".", ":", "0", "e999", "9223372036854775807", "\n", " "};
  for (auto hits = 1 + random() % 3; hits > 0 && !text.empty(); --hits) {
    const std::size_t place = random() % text.size();
    const std::size_t length = 1 + random() % 20;
    switch (random() % 4) {
      case 0: text[place] = static_cast<char>(random()); break;
      case 1: text.erase(place, length); break;
      case 2: text.insert(place, text.substr(place, length)); break;
      default: text.insert(place, kPieces[random() % std::size(kPieces)]);
    }
  }
  return text;
}

}  // namespace frameowl::test
