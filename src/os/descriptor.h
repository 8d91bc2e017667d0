#pragma once

#include <utility>

namespace frameowl {

// Asio's, which only os/net sees.
struct OpenSocket;

// Owns an open file, pipe or socket. On Windows its number is that of a handle, which has 32 bits.
class Descriptor {
 public:
  explicit Descriptor(int number = -1, OpenSocket* socket = nullptr) : number_(number), socket_(socket) {}
  Descriptor(Descriptor&& other) noexcept
      : number_(std::exchange(other.number_, -1)), socket_(std::exchange(other.socket_, nullptr)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    std::swap(socket_, other.socket_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  // Null for a file or a pipe.
  OpenSocket* socket() const { return socket_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
  OpenSocket* socket_;
};

}  // namespace frameowl
