// The only code that links to MPI. It is loaded under a launcher alone, so a plain run needs no MPI library.
#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "mpi/network.hpp"

namespace episweep {
namespace {

constexpr int kTag = 0;

// MPI's blocking calls spin, which would take a core from the search.
template <typename IsDone>
void doze_until(IsDone is_done) {
  using namespace std::chrono_literals;
  for (auto pause = 50us; !is_done(); pause = std::min(2 * pause, 1000us)) std::this_thread::sleep_for(pause);
}

void wait_for(MPI_Request& request) {
  doze_until([&] {
    int done = 0;
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    return done != 0;
  });
}

// MPI's default handler ends all ranks on an error, so no call returns one.
class MpiNetwork : public Network {
 public:
  MpiNetwork() {
    int provided = 0;  // Open MPI always provides this level
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }

  ~MpiNetwork() override {
    MPI_Request everyone{};
    MPI_Ibarrier(MPI_COMM_WORLD, &everyone);
    wait_for(everyone);
    MPI_Finalize();
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }

  void send(int rank, std::string_view bytes) override {
    MPI_Request sending{};
    MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, kTag, MPI_COMM_WORLD, &sending);
    wait_for(sending);
  }

  std::optional<Parcel> receive(const std::stop_token& stop) override {
    int arrived = 0;
    MPI_Status status{};
    doze_until([&] {
      // One probe may only fetch the message that the next one finds.
      for (int probe = 0; probe < 2 && arrived == 0; ++probe) {
        MPI_Iprobe(MPI_ANY_SOURCE, kTag, MPI_COMM_WORLD, &arrived, &status);
      }
      return arrived != 0 || stop.stop_requested();
    });
    if (arrived == 0) return std::nullopt;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Parcel parcel{status.MPI_SOURCE, std::string(size, '\0')};
    MPI_Request receiving{};
    MPI_Irecv(parcel.bytes.data(), size, MPI_BYTE, parcel.sender, kTag, MPI_COMM_WORLD, &receiving);
    wait_for(receiving);
    return parcel;
  }

 private:
  int rank_ = 0;
  int size_ = 0;
};

}  // namespace

Network* episweep_join_mpi() { return new MpiNetwork; }

}  // namespace episweep
