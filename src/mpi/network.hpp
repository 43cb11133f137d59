#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

namespace episweep {

struct Parcel {
  int sender;
  std::string bytes;
};

// The processes that a launcher has started together. One thread at a time may use it.
class Network {
 public:
  virtual ~Network() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;
  virtual void send(int rank, std::string_view bytes) = 0;
  // Waits for a message from any rank. Nothing if it is asked to stop first.
  virtual std::optional<Parcel> receive(const std::stop_token& stop) = 0;
};

// The plug-in's entry point. The caller owns the network.
extern "C" Network* episweep_join_mpi();

}  // namespace episweep
