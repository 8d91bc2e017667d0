#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/byte_source.h"
#include "base/error.h"
#include "base/units.h"
#include "catalog/language.h"
#include "json/failure.h"
#include "os/file.h"

namespace frameowl::server {

enum class Status {
  kOk = 200,
  kCreated = 201,
  kBadRequest = 400,
  kUnauthorized = 401,
  kForbidden = 403,
  kNotFound = 404,
  kWrongMethod = 405,
  kConflict = 409,
  kTooLarge = 413,
  kUnreadable = 422,
  kFailed = 500,
  kPhoneFailed = 502,
};

// An error with its own status. Any other Error gets one by its kind.
class Refusal : public Error {
 public:
  Refusal(Status status, Message cause, Message next_step)
      : Error(Kind::kUsage, std::move(cause), std::move(next_step)), status_(status) {}

  Status status() const { return status_; }

 private:
  Status status_;
};

struct Request {
  // `target` is the path and the query, as they came.
  Request(std::string request_method, std::string_view target);

  std::string method;
  // The parts between slashes, decoded.
  std::vector<std::string> path;
  // Those of the query, and those that the route's pattern names.
  std::map<std::string, std::string> parameters;
  // By their names in lower case.
  std::map<std::string, std::string> headers;
  // Nothing of it is read unless the route asks.
  ByteSource* body = nullptr;

  // Each is empty for what was not given, and refuses a value of another kind.
  std::string header(const std::string& name) const;
  std::string text(const std::string& name) const;
  std::vector<std::string> list(const std::string& name) const;
  std::string choice(const std::string& name, std::initializer_list<std::string_view> words) const;
  // Given in that unit. One before the start of time is 0.
  std::optional<Nanos> time(const std::string& name, Nanos unit) const;
  std::optional<std::int64_t> integer(const std::string& name, std::int64_t least, std::int64_t most) const;
  std::optional<bool> flag(const std::string& name) const;
  // That of "lang", else English.
  catalog::Language language() const;
  // Refuses a request without it.
  std::string required(const std::string& name) const;
  // The part of `whole` that "from" and "to" name, counting from its start.
  Interval range(Interval whole, Nanos unit) const;
  // A chart's number of buckets or pixels.
  std::size_t width(const std::string& name) const;

  // Hands the body over in pieces, and refuses one of more than `limit` bytes.
  void read_body(std::uint64_t limit, const std::function<void(std::string_view)>& take) const;
};

// Sends a text on a WebSocket, or ends it if given null. It never waits.
using Send = std::function<void(std::shared_ptr<const std::string>)>;

struct Response {
  Response(Json json, Status code = Status::kOk) : status(code), body(std::move(json).text()) {}
  Response(std::string content_type, std::string bytes)
      : type(std::move(content_type)), body(std::move(bytes)) {}

  // The file is opened at once, so it may be removed before it is sent.
  static Response of_file(const std::string& path);
  // Makes a browser save it under that name.
  Response as_download(std::string_view name) &&;

  Status status = Status::kOk;
  std::string type = "application/json";
  std::string body;
  // Sent in place of `body`.
  File file;
  std::map<std::string, std::string> headers;
  // Makes the connection a WebSocket. Its Send must not be called once the result has been dropped.
  std::function<std::shared_ptr<void>(Send)> subscribe;
};

// Called on any thread, and on many at once. It may wait, and it may throw an Error.
using Handler = std::function<Response(const Request&)>;

struct Route {
  std::string method;
  // As in docs/openapi.yaml: "/api/library/{id}".
  std::string pattern;
  Handler handle;
};
using Routes = std::vector<Route>;

// For a request that does not keep to docs/openapi.yaml.
Error bad_request(Message cause);

// One that nobody foresaw gets a next step.
Error as_error(const std::exception& error);
// To the terminal that the server was started in.
void log_line(const Message& words);
Response error_response(const std::exception& error);

// Refuses anything else, calling it `name`.
std::int64_t whole_number(const std::string& name, const std::string& digits, std::int64_t least,
                          std::int64_t most);

}  // namespace frameowl::server
