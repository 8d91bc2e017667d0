#include "cli/outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/error.h"

namespace frameowl::cli {

void check_outputs(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs) {
  for (const std::string& output : outputs) {
    if (output.empty()) continue;
    if (std::ranges::count(outputs, output) > 1) {
      throw Error(Error::Kind::kUsage, fmt::format("two outputs go to {}", output),
                  "Give each output a file of its own.");
    }
    std::error_code ignored;
    const auto is_output = [&](const std::string& input) {
      using std::filesystem::absolute;
      return std::filesystem::equivalent(output, input, ignored) ||
             (!input.empty() && absolute(output).lexically_normal() == absolute(input).lexically_normal());
    };
    const bool is_recording = output.ends_with(".frameowl") && std::filesystem::exists(output, ignored);
    if (output != "-" && (is_recording || std::ranges::any_of(inputs, is_output))) {
      throw Error(Error::Kind::kUsage,
                  fmt::format("writing {} would overwrite the {}", output,
                              output.ends_with(".frameowl") ? "recording" : "trace"),
                  "Give the output another name.");
    }
  }
}

}  // namespace frameowl::cli
