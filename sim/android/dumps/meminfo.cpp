#include <fmt/core.h>

#include <cmath>

#include "sim/android/dumps/dumps.h"

namespace frameowl::sim::android {
namespace {

struct Part {
  std::string_view row;
  std::string_view summary;
  double share;
};

constexpr Part kParts[] = {{"Native Heap", "Native Heap:", 0.4},
                           {"Dalvik Heap", "Java Heap:", 0.2},
                           {"Stack", "Stack:", 0.01},
                           {".so mmap", "Code:", 0.14},
                           {"GL mtrack", "Graphics:", 0.2},
                           {"Unknown", "Private Other:", 0.05}};

std::string table(bool has_rss, double pss) {
  const auto row = [&](std::string_view name, auto total, auto dirty, auto clean, auto swap, auto rss) {
    return fmt::format("{:>13} {:>8} {:>8} {:>8} {:>8}", name, total, dirty, clean, swap) +
           (has_rss ? fmt::format(" {:>8}", rss) : "");
  };
  const auto sizes = [&](std::string_view name, double size) {
    return row(name, std::llround(size), std::llround(size * 0.8), std::llround(size * 0.1),
               std::llround(size * 0.02), std::llround(size * 1.5));
  };
  std::string text =
      row("", "Pss", "Private", "Private", "SwapPss", "Rss") + "     Heap     Heap     Heap\n" +
      row("", "Total", "Dirty", "Clean", "Dirty", "Total") + "     Size    Alloc     Free\n" +
      row("", "------", "------", "------", "------", "------") + "   ------   ------   ------\n";
  for (const Part& part : kParts) text += sizes(part.row, pss * part.share) + "\n";
  return text + sizes("TOTAL", pss) + "        0        0        0\n";
}

std::string summary(bool has_rss, double pss) {
  std::string text = fmt::format(" \n App Summary\n{:>30}{:>31}\n{:>30}{:>31}\n", "Pss(KB)",
                                 has_rss ? "Rss(KB)" : "", "------", has_rss ? "------" : "");
  for (const Part& part : kParts) {
    text += fmt::format("{:>21} {:>8}{:>31}\n", part.summary, std::llround(pss * part.share),
                        has_rss ? std::to_string(std::llround(pss * part.share * 1.5)) : "");
  }
  text += fmt::format(" \n{:>21} {:>8}", has_rss ? "TOTAL PSS:" : "TOTAL:", std::llround(pss));
  if (has_rss) text += fmt::format(" {:>21} {:>8}", "TOTAL RSS:", std::llround(pss * 1.5));
  return text + fmt::format(" {:>21} {:>8}\n", "TOTAL SWAP PSS:", std::llround(pss * 0.02));
}

}  // namespace

std::string dump_meminfo(Phone& phone, const Arguments& arguments) {
  const Nanos now = phone.now();
  const std::string wanted = arguments.empty() ? "" : arguments.back();
  for (const AppProcess& process : app_processes(phone.app().at(now))) {
    if (wanted != process.name && wanted != std::to_string(process.pid)) continue;
    const double pss = phone.app().memory_bytes(now) * process.memory_share / 1024;
    const bool has_rss = phone.version() >= 11;
    return uptime_heading(phone, "Applications Memory Usage (in Kilobytes):") +
           fmt::format("** MEMINFO in pid {} [{}] **\n", process.pid, process.name) + table(has_rss, pss) +
           summary(has_rss, pss);
  }
  return fmt::format("No process found for: {}\n", wanted);
}

}  // namespace frameowl::sim::android
