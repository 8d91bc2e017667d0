#include "app/trace/one_trace.h"
#include "catalog/language.h"
#include "os/output_file.h"
#include "server/body.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

constexpr double kShortestSeconds = 0.1;
constexpr double kLongestSeconds = 600;

tracing::TraceOptions options_of(const Body& body) {
  tracing::TraceOptions options{
      .config = {body.text("preset").value_or(""), body.text("text", config::kMaxConfigBytes)},
      .length = {body.seconds("duration", kShortestSeconds, kLongestSeconds)}};
  if (options.config.text) options.config.preset.clear();
  return options;
}

// Nobody could stop one that does not end by itself.
void require_end(const tracing::TraceOptions& options, const std::string& app) {
  if (tracing::is_flight_config(options.config, app)) {
    throw Error(Error::Kind::kUsage, say("this config waits for a trigger"),
                say("Start a recording with the flight recorder on, or use `frameowl trace --flight`."));
  }
  const std::optional<Nanos> length =
      options.length.duration ? options.length.duration
                              : tracing::config_for_trace(options.config, app, std::nullopt, {}).duration;
  if (!length || to_seconds(*length) > kLongestSeconds) {
    throw Error(Error::Kind::kUsage, say("this config does not end within ten minutes"),
                say("Give it a duration_ms of at most 600000, or use `frameowl trace`."));
  }
}

Response capture(Services& services, const Request& request) {
  const Body body(request, {"phone", "app", "text", "preset", "duration", "job"});
  Jobs::Job job(services.jobs, body.text("job").value_or(""), "capture");
  const std::string app = body.required_text("app");
  tracing::TraceOptions options = options_of(body);
  require_end(options, app);
  const phones::AttachedPhone phone =
      phones::choose_phone(services.options.platforms, body.text("phone").value_or(""), R"("phone")");

  library::Library::Draft draft(services.library, app + ".perfetto-trace");
  options.stop = job.stop();
  options.started = [&](std::optional<Nanos> length) { job.expect(length); };
  options.warn = [&](const Message& warning) { draft.item.notes += catalog::spelled(warning) + "\n"; };
  OutputFile file(draft.path());
  options.finish_saving = [&] { file.close(); };
  tracing::record_trace(tracing::Target::reach(*phone.platform, phone.id, app), options,
                        [&](std::string_view bytes) { file.write(bytes); });
  return services.keep(draft);
}

}  // namespace

Routes capture_routes(Services& services) { return {{"POST", "/api/captures", with(services, capture)}}; }

}  // namespace frameowl::server
