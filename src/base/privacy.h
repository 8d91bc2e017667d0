#pragma once

#include <string>
#include <string_view>

// What is made to be passed on must not identify a phone or its owner. Such words can turn up in any text: a
// tag, a file's name, an error. So whoever learns them notes them here, for the whole process, and each
// writer of a page, a workbook, Markdown, JUnit or evidence puts all its text through for_others().
namespace frameowl {

// As in "phone-3fa2c1". It tells phones apart, and is too short to give the id away.
std::string phone_alias(std::string_view id);
void keep_phone_private(std::string_view id, std::string_view name);
void keep_own_home_private(std::string_view folder);
// Those that paths in the text lead through, such as /home/ann.
void keep_homes_private(std::string_view text);

// Well-formed, with the alias for each phone and ~ for each home folder. It also knows them in the escaped
// forms of JSON and XML.
std::string for_others(std::string_view text);

}  // namespace frameowl
