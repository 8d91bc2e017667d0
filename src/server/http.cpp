#include "server/http.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/text.h"
#include "os/system_reason.h"

namespace frameowl::server {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{256} << 10;
constexpr std::int64_t kUsualWidth = 1000;
constexpr std::int64_t kWidest = 8000;

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '%') {
      const std::optional<unsigned char> coded = to_number<unsigned char>(text.substr(i + 1, 2), 16);
      if (!coded || i + 2 >= text.size()) {
        throw Error(Error::Kind::kUsage, say("the URL has a % without two hex digits"),
                    say("Write a % as %25."));
      }
      byte = *coded;
      i += 2;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

std::string value_in(const std::map<std::string, std::string>& map, const std::string& name) {
  const auto found = map.find(name);
  return found == map.end() ? "" : found->second;
}

Status status_of(const std::exception& error) {
  if (const auto* refusal = dynamic_cast<const Refusal*>(&error)) return refusal->status();
  switch (as_error(error).kind()) {
    case Error::Kind::kUsage: return Status::kBadRequest;
    case Error::Kind::kInput: return Status::kUnreadable;
    case Error::Kind::kDevice: return Status::kPhoneFailed;
    default: return Status::kFailed;
  }
}

}  // namespace

Request::Request(std::string request_method, std::string_view target) : method(std::move(request_method)) {
  const std::size_t question = std::min(target.find('?'), target.size());
  for (const std::string_view part : split(target.substr(0, question), "/"))
    path.push_back(percent_decoded(part));
  for (const std::string_view coded : split(target.substr(std::min(question + 1, target.size())), "&")) {
    std::string pair(coded);
    std::ranges::replace(pair, '+', ' ');
    const std::size_t equals = pair.find('=');
    parameters[percent_decoded(pair.substr(0, equals))] =
        equals == std::string::npos ? "" : percent_decoded(pair.substr(equals + 1));
  }
}

std::string Request::header(const std::string& name) const { return value_in(headers, name); }
std::string Request::text(const std::string& name) const { return value_in(parameters, name); }
std::vector<std::string> Request::list(const std::string& name) const {
  const std::string all = text(name);
  const std::vector<std::string_view> parts = split(all, ",");
  return {parts.begin(), parts.end()};
}

std::string Request::required(const std::string& name) const {
  if (text(name).empty()) throw bad_request(say("{} must be given", name));
  return text(name);
}

std::string Request::choice(const std::string& name, std::initializer_list<std::string_view> words) const {
  std::string word = text(name);
  if (word.empty() || std::ranges::count(words, word) > 0) return word;
  throw bad_request(say("{} must be one of {}", name, say_joined({words.begin(), words.end()})));
}

catalog::Language Request::language() const {
  return choice("lang", {"en", "zh"}) == "zh" ? catalog::Language::kChinese : catalog::Language::kEnglish;
}

Interval Request::range(Interval whole, Nanos unit) const {
  const Nanos from = time("from", unit).value_or(0);
  const Nanos to = time("to", unit).value_or(kMaxTime);
  if (to < from) throw bad_request(say("to must be later than from"));
  return {whole.start + std::min(from, whole.length()), whole.start + std::min(to, whole.length())};
}

std::size_t Request::width(const std::string& name) const {
  return static_cast<std::size_t>(integer(name, 1, kWidest).value_or(kUsualWidth));
}

std::optional<Nanos> Request::time(const std::string& name, Nanos unit) const {
  const std::string digits = text(name);
  if (digits.empty()) return std::nullopt;
  const std::optional<double> value = to_real(digits);
  if (!value) throw bad_request(say("{} must be a number", name));
  return std::llround(std::clamp(*value * static_cast<double>(unit), 0.0, static_cast<double>(kMaxTime) / 2));
}

std::optional<std::int64_t> Request::integer(const std::string& name, std::int64_t least,
                                             std::int64_t most) const {
  if (text(name).empty()) return std::nullopt;
  return whole_number(name, text(name), least, most);
}

std::int64_t whole_number(const std::string& name, const std::string& digits, std::int64_t least,
                          std::int64_t most) {
  const std::optional<std::int64_t> value = to_number<std::int64_t>(digits);
  if (!value || *value < least || *value > most) {
    throw bad_request(say("{} must be a whole number from {} to {}", name, least, most));
  }
  return *value;
}

std::optional<bool> Request::flag(const std::string& name) const {
  const std::string word = choice(name, {"true", "false"});
  if (word.empty()) return std::nullopt;
  return word == "true";
}

void Request::read_body(std::uint64_t limit, const std::function<void(std::string_view)>& take) const {
  const auto check = [&](std::uint64_t size) {
    if (size <= limit) return;
    throw Refusal(Status::kTooLarge, say("the request is larger than {} bytes", limit),
                  say("Send less. A file of any size opens with `frameowl serve FILE`."));
  };
  check(std::strtoull(header("content-length").c_str(), nullptr, 10));
  std::string piece(kPieceBytes, '\0');
  std::uint64_t total = 0;
  while (const std::size_t count = body->read(piece)) {
    check(total += count);
    take({piece.data(), count});
  }
}

Response Response::of_file(const std::string& path) {
  Response response("application/octet-stream", "");
  response.file = File(path, File::Mode::kReadUnlessLink);
  if (!response.file) {
    throw Refusal(Status::kNotFound, say("the file cannot be read: {}", system_reason()),
                  say("Add it to the library again."));
  }
  return response;
}

Response Response::as_download(std::string_view name) && {
  std::string& disposition = headers["Content-Disposition"] = "attachment; filename*=UTF-8''";
  for (const unsigned char c : name) {
    const bool plain = std::isalnum(c) != 0 || c == '.' || c == '-' || c == '_';
    disposition += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  }
  return std::move(*this);
}

Error bad_request(Message cause) {
  return {Error::Kind::kUsage, std::move(cause), say("See /api/openapi.yaml.")};
}

Error as_error(const std::exception& error) {
  if (const auto* known = dynamic_cast<const Error*>(&error)) return *known;
  return {Error::Kind::kOutput, error.what(), say("Try again, and report it if it repeats.")};
}

void log_line(const Message& words) {
  std::fputs(("frameowl: " + catalog::spelled(words) + '\n').c_str(), stderr);
}

Response error_response(const std::exception& error) {
  return {error_json(as_error(error)), status_of(error)};
}

}  // namespace frameowl::server
