#pragma once

#include <filesystem>

#include "app/lab/results.h"

namespace frameowl::lab {

inline std::filesystem::path lab_folder_in(const std::filesystem::path& home) { return home / "lab"; }

// A row for each iOS metric, from the sealed attempts in the lab's folder, which need not exist.
Ledger read_ledger(const std::filesystem::path& lab);

}  // namespace frameowl::lab
