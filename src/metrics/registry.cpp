#include "metrics/registry.h"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

#include "metrics/registry_text.h"

namespace frameowl::metrics {
namespace {

constexpr std::pair<std::string_view, std::string_view Metric::*> kTexts[] = {
    {"title", &Metric::title},
    {"title_zh", &Metric::title_zh},
    {"unit", &Metric::unit},
    {"scope", &Metric::scope},
    {"group", &Metric::group},
    {"source", &Metric::source},
    {"formula", &Metric::formula},
    {"policy", &Metric::policy},
    {"tells", &Metric::tells},
    {"tells_zh", &Metric::tells_zh},
    {"cannot_tell", &Metric::cannot_tell},
    {"cannot_tell_zh", &Metric::cannot_tell_zh},
    {"better", &Metric::better},
    {"summary", &Metric::summary},
    {"instances", &Metric::instances},
    {"recipe", &Metric::recipe},
    {"direction", &Metric::direction},
};
constexpr std::pair<std::string_view, bool Metric::*> kFlags[] = {
    {"live", &Metric::live}, {"headline", &Metric::headline}, {"by_default", &Metric::by_default}};

class Registry {
 public:
  Registry() {
    for (std::string_view text : {kIosRegistry, kAndroidRegistry}) {
      while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        if (!read(line)) throw std::logic_error("bad line in the registry: " + std::string(line));
      }
    }
  }

  std::span<const Metric> all() const { return metrics_; }
  const Metric* find(std::string_view id) const {
    const auto found = index_.find(id);
    return found == index_.end() ? nullptr : &metrics_[found->second];
  }

 private:
  bool read(std::string_view line) {
    if (line.empty() || line.starts_with('#')) return true;
    if (line.starts_with('[') && line.ends_with(']')) {
      metrics_.emplace_back().id = line.substr(1, line.size() - 2);
      return index_.emplace(metrics_.back().id, metrics_.size() - 1).second;
    }
    const std::size_t equals = line.find(" =");
    if (equals == std::string_view::npos || metrics_.empty()) return false;
    return set(metrics_.back(), line.substr(0, equals), line.substr(std::min(line.size(), equals + 3)));
  }

  bool set(Metric& metric, std::string_view key, std::string_view value) const {
    if (const Metric* model = key == "like" ? find(value) : nullptr) {
      const std::string_view id = metric.id;
      metric = *model;
      metric.id = id;
      metric.headline = false;
      return true;
    }
    for (const auto& [name, field] : kTexts) {
      if (name != key) continue;
      metric.*field = value;
      return true;
    }
    for (const auto& [name, field] : kFlags) {
      if (name != key) continue;
      metric.*field = value == "yes";
      return value == "yes" || value == "no";
    }
    return false;
  }

  std::vector<Metric> metrics_;
  std::unordered_map<std::string_view, std::size_t> index_;
};

const Registry& the_registry() {
  static const Registry instance;
  return instance;
}

}  // namespace

std::span<const Metric> registry() { return the_registry().all(); }

const Metric* find_metric(std::string_view id) { return the_registry().find(id); }

}  // namespace frameowl::metrics
