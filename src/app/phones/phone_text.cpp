#include <fmt/format.h>

#include "app/phones/phone_views.h"
#include "base/utf8.h"

namespace frameowl::phones {
namespace {

using Row = std::vector<std::string>;

std::string table(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(rows.empty() ? 0 : rows[0].size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], character_count(row[i]));
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      text += printable(row[i]).append(widths[i] + 2 - character_count(row[i]), ' ');
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string or_unknown(const std::string& text) { return text.empty() ? "?" : text; }

std::string name_of(const PhoneSummary& phone) {
  return or_unknown(phone.name) + (phone.simulated ? " (simulated)" : "");
}

std::string system_of(const PhoneSummary& phone) {
  return (phone.platform == "ios" ? "iOS " : "Android ") + or_unknown(phone.os);
}

std::string heading(const PhoneSummary& phone) {
  return printable(phone.os.empty() ? phone.id
                                    : fmt::format("{}, {}, {}", name_of(phone), system_of(phone), phone.id)) +
         "\n\n";
}

std::string advice(const std::string& subject, const Problem& problem) {
  return fmt::format("\n{}: {}.\n{}\n", printable(subject), printable(problem.cause), problem.fix);
}

}  // namespace

std::string to_text(const PhoneList& list) {
  if (list.phones.empty()) return "No phone found. `frameowl doctor` tells why.\n";
  std::vector<Row> rows{{"ID", "NAME", "SYSTEM", "LINK", "STATE"}};
  std::string problems;
  for (const PhoneSummary& phone : list.phones) {
    rows.push_back({or_unknown(phone.id), name_of(phone), system_of(phone), phone.connection, phone.state()});
    if (phone.problem) problems += advice(or_unknown(phone.id), *phone.problem);
  }
  return table(rows) + problems;
}

std::string to_text(const AppList& list) {
  if (list.apps.empty())
    return heading(list.phone) + "No app is installed, besides the system's; --all shows those.\n";
  std::vector<Row> rows{{"APP", "NAME", "VERSION", "RUNNING"}};
  for (const AppSummary& app : list.apps) {
    const std::string running =
        app.pid ? fmt::format("pid {}{}", *app.pid, app.foreground ? ", in front" : "") : "no";
    rows.push_back({app.id, app.name, app.version, running});
  }
  return heading(list.phone) + table(rows);
}

std::string to_text(const Diagnosis& diagnosis) {
  constexpr const char* kMarks[] = {"ok", "missing", "BROKEN"};
  std::vector<Row> rows;
  std::string problems;
  for (const Check& check : diagnosis.checks) {
    rows.push_back({kMarks[static_cast<int>(check.status)], check.name,
                    check.problem ? check.problem->id : check.detail});
    if (check.problem) problems += advice(check.name, *check.problem);
  }
  return (diagnosis.phone ? heading(*diagnosis.phone) : "") + table(rows) + problems +
         (diagnosis.ok() ? "\nThe phone is ready.\n" : "");
}

}  // namespace frameowl::phones
