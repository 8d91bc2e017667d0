#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/measured.h"
#include "base/message.h"

// What `doctor --measure` finds. It is made to be passed on: nothing here names the phone, its owner or an
// app.
namespace frameowl::phones {

// One quantity, as sources that share no data tell it.
struct CrossCheck {
  struct Reading {
    // Such as "presents". Scripts rely on the ids.
    std::string id;
    Message source;
    Measured value;
  };

  std::string id;
  Message title;
  std::string unit;
  std::vector<Reading> readings;
  // They agree if they lie within this share of the largest, or within this amount.
  double share = 0.05;
  double amount = 0;

  // Empty with fewer than two values.
  std::optional<bool> agrees() const;
};

// What measuring costs the phone.
struct Cost {
  std::string id;
  Message title;
  std::string unit;
  Measured value;
};

struct Measurement {
  std::string platform;
  std::string model;
  std::string os;
  std::string connection;
  bool simulated = false;
  std::vector<CrossCheck> checks;
  std::vector<Cost> costs;
  // Why something could not be measured, and what to do about it.
  std::vector<Message> notes;
  // What the phone answered, by a name such as "latency" and without identifiers, for a test to read.
  std::map<std::string, std::string> excerpts;

  // Some sources could be compared, and none differ.
  bool ok() const;
};

std::string to_text(const Measurement& measurement);
std::string to_json(const Measurement& measurement);

}  // namespace frameowl::phones
