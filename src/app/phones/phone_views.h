#pragma once

#include <string>

#include "app/phones/results.h"

namespace frameowl::phones {

std::string to_text(const PhoneList& list);
std::string to_text(const AppList& list);
std::string to_text(const Diagnosis& diagnosis);

std::string to_json(const PhoneList& list);
std::string to_json(const AppList& list);
std::string to_json(const Diagnosis& diagnosis);

}  // namespace frameowl::phones
