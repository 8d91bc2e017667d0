#include "sim/android/adbd/services.h"

#include "base/text.h"
#include "devices/android/adb/process.h"
#include "sim/android/shell.h"

namespace frameowl::sim::android {
namespace {

using devices::android::ShellPacket;

constexpr std::size_t kGathered = 32 << 10;

struct ShellRequest {
  std::string command;
  // In packets, with a separate standard error and an exit status.
  bool framed = false;
  bool terminal = false;
};

// A command's three streams on one channel. Its background jobs may write too.
class ShellLink {
 public:
  ShellLink(std::shared_ptr<Channel> channel, const ShellRequest& request)
      : channel_(std::move(channel)), framed_(request.framed), terminal_(request.terminal) {}

  std::string read(const Job& job) {
    if (!terminal_) return read_raw(job);
    while (!input_ended_ && typed_.find('\n') == std::string::npos) {
      const std::string keys = read_raw(job);
      input_ended_ = keys.empty();
      for (const char key : keys) type(key);
    }
    const std::string lines = typed_.substr(0, typed_.rfind('\n') + 1);
    typed_.erase(0, lines.size());
    return lines;
  }

  void write(ShellPacket kind, std::string_view bytes) {
    std::string shown;
    if (terminal_ && kind != ShellPacket::kExit) {
      for (const char byte : bytes) shown += byte == '\n' ? std::string("\r\n") : std::string(1, byte);
      bytes = shown;
      kind = ShellPacket::kStdout;
    }
    const std::scoped_lock lock(mutex_);
    for (std::size_t at = 0; at < bytes.size(); at += kGathered) {
      const std::string_view piece = bytes.substr(at, kGathered);
      gathered_ += framed_ ? encode_shell_packet(kind, piece) : std::string(piece);
      if (gathered_.size() >= kGathered) channel_->write(std::exchange(gathered_, {}));
    }
  }

  void flush() {
    const std::scoped_lock lock(mutex_);
    channel_->write(std::exchange(gathered_, {}));
  }

 private:
  std::string read_raw(const Job& job) {
    flush();
    if (!framed_) return channel_->read(job);
    std::string input;
    while (input.empty() && !input_ended_) {
      const std::string more = channel_->read(job);
      input_ended_ = more.empty();
      unparsed_ += more;
      while (const auto packet = devices::android::take_shell_packet(unparsed_)) {
        if (packet->first == ShellPacket::kStdin) input += packet->second;
        if (packet->first == ShellPacket::kCloseStdin) input_ended_ = true;
      }
    }
    return input;
  }

  void type(char key) {
    constexpr char kControlD = 4;
    constexpr char kBackspace = 0x7F;
    if (key == kControlD) {
      input_ended_ = true;
    } else if (key != kBackspace) {
      typed_ += key == '\r' ? '\n' : key;
      write(ShellPacket::kStdout, std::string(1, typed_.back()));
    } else if (!typed_.empty() && typed_.back() != '\n') {
      typed_.pop_back();
      write(ShellPacket::kStdout, "\b \b");
    }
  }

  const std::shared_ptr<Channel> channel_;
  const bool framed_;
  const bool terminal_;
  std::string unparsed_;
  std::string typed_;
  bool input_ended_ = false;
  std::mutex mutex_;
  std::string gathered_;
};

void serve_shell(const ShellRequest& request, Phone& phone, Job& job,
                 const std::shared_ptr<Channel>& channel) {
  const auto link = std::make_shared<ShellLink>(channel, request);
  const Streams streams{[link, &job] { return link->read(job); },
                        [link](std::string_view bytes) { link->write(ShellPacket::kStdout, bytes); },
                        [link](std::string_view bytes) { link->write(ShellPacket::kStderr, bytes); },
                        [link] { link->flush(); }};
  Call login{streams, phone, job, {"sh"}};
  const int status = request.command.empty() ? run_input(login, request.terminal ? "owl:/ $ " : "")
                                             : run_script(phone, job, request.command, streams);
  if (request.framed) link->write(ShellPacket::kExit, std::string(1, static_cast<char>(status)));
  link->flush();
}

}  // namespace

std::optional<Service> find_service(const std::string& name) {
  if (name == "sync:") return Service{{"adbd"}, serve_sync};
  const std::size_t colon = name.find(':');
  if (colon == std::string::npos) return std::nullopt;
  const auto options = split(std::string_view(name).substr(0, colon), ",");
  if (options.empty() || (options[0] != "shell" && options[0] != "exec")) return std::nullopt;
  const auto has = [&](std::string_view option) { return std::ranges::count(options, option) > 0; };
  const std::string command = name.substr(colon + 1);
  const ShellRequest request{command, has("v2"), has("pty") || (command.empty() && !has("raw"))};
  return Service{{"sh", "-c", command}, [request](Phone& phone, Job& job, const auto& channel) {
                   serve_shell(request, phone, job, channel);
                 }};
}

}  // namespace frameowl::sim::android
