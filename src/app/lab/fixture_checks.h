#pragma once

#include <map>
#include <string>
#include <vector>

#include "app/lab/attempt.h"

// Each check throws Failed.
namespace frameowl::lab {

void check_guards(const Attempt& attempt, const std::string& leg);

// The three parts of a handover, and all of it.
void check_unchanged(const Attempt& attempt, const std::string& leg);
void check_absent(const Attempt& attempt, const std::string& leg);
void check_request(const Attempt& attempt, const std::string& leg);
void check_handover(const Attempt& attempt, const std::string& leg);

void check_run(const Attempt& attempt, const std::string& leg);
// Of two surveys.
void check_old_files(const RawValue& earlier, const RawValue& later);

// One of the six files of the leg's run.
RawValue run_file(const Attempt& attempt, const std::string& leg, const std::string& name);
// When each of its frames was shown, on the phone's clock.
std::vector<Nanos> presented_times(const Attempt& attempt, const std::string& leg);

void check_archivable(const Attempt& attempt);
// The new path for each old one.
std::map<std::string, std::string> archive_moves(const Attempt& attempt);
void check_archive(Attempt& attempt);

}  // namespace frameowl::lab
