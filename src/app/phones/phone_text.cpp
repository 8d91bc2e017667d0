#include "app/phones/phone_views.h"
#include "base/utf8.h"
#include "catalog/language.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::phones {
namespace {

using Row = std::vector<Message>;

std::string line_of(const Message& words) { return printable(catalog::spelled(words)) + '\n'; }

std::string table(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(rows.empty() ? 0 : rows[0].size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], display_width(catalog::spelled(row[i])));
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) text += printable(left_aligned(row[i], widths[i] + 2));
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string or_unknown(const std::string& text) { return text.empty() ? "?" : text; }

Message name_of(const PhoneSummary& phone) {
  return phone.simulated ? say("{} (simulated)", or_unknown(phone.name)) : or_unknown(phone.name);
}

std::string system_of(const PhoneSummary& phone) {
  return (phone.platform == "ios" ? "iOS " : "Android ") + or_unknown(phone.os);
}

std::string heading(const PhoneSummary& phone) {
  return line_of(phone.os.empty() ? phone.id : say_joined({name_of(phone), system_of(phone), phone.id})) +
         '\n';
}

std::string advice(const Message& subject, const Problem& problem) {
  return '\n' + line_of(say("{}: {}.", subject, problem.cause)) + line_of(problem.fix);
}

}  // namespace

std::string to_text(const PhoneList& list) {
  if (list.phones.empty()) return line_of(say("No phone found. `frameowl doctor` tells why."));
  std::vector<Row> rows{{"ID", say("NAME"), say("SYSTEM"), say("LINK"), say("STATE")}};
  std::string problems;
  for (const PhoneSummary& phone : list.phones) {
    rows.push_back({or_unknown(phone.id), name_of(phone), system_of(phone), phone.connection,
                    phone.problem ? phone.problem->id : say("ready")});
    if (phone.problem) problems += advice(or_unknown(phone.id), *phone.problem);
  }
  return table(rows) + problems;
}

std::string to_text(const AppList& list) {
  if (list.apps.empty())
    return heading(list.phone) +
           line_of(say("No app is installed, besides the system's; --all shows those."));
  std::vector<Row> rows{{say("APP"), say("NAME"), say("VERSION"), say("RUNNING")}};
  for (const AppSummary& app : list.apps) {
    const Message running = !app.pid         ? say("no")
                            : app.foreground ? say("pid {}, in front", *app.pid)
                                             : say("pid {}", *app.pid);
    rows.push_back({app.id, app.name, app.version, running});
  }
  return heading(list.phone) + table(rows);
}

std::string to_text(const Diagnosis& diagnosis) {
  const Message marks[] = {say("ok"), say("missing"), say("BROKEN")};
  std::vector<Row> rows;
  std::string problems;
  for (const Check& check : diagnosis.checks) {
    rows.push_back({marks[static_cast<int>(check.status)], check.name,
                    check.problem ? check.problem->id : check.detail});
    if (check.problem) problems += advice(check.name, *check.problem);
  }
  return (diagnosis.phone ? heading(*diagnosis.phone) : "") + table(rows) + problems +
         (diagnosis.ok() ? '\n' + line_of(say("The phone is ready.")) : "");
}

}  // namespace frameowl::phones
