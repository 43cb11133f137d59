#pragma once

#include <array>

#include "ptx.cuh"

// A block has consumer warpgroups that multiply, then one producer warp that copies their operands into rings
// of shared-memory stages. Each stage has a barrier for being full, then one for being empty.
namespace episweep::kernels {

// wgmma needs warpgroups of 4 warps. Without it, registers cannot move between warps, and a thread has 255
// only in a block of up to 8 warps: the producer and one warpgroup of 7.
template <InstructionSet kInstructions, int kWgmmaWarpgroups>
struct WarpLayout {
  static constexpr bool kUsesWgmma = kInstructions == InstructionSet::wgmma;
  static constexpr int kWarpgroupWarps = kUsesWgmma ? 4 : 7;
  static constexpr int kWarpgroups = kUsesWgmma ? kWgmmaWarpgroups : 1;
  static constexpr int kConsumerWarps = kWarpgroups * kWarpgroupWarps;
  // Only a whole warpgroup can give up its registers.
  static constexpr int kThreads = (kConsumerWarps + (kUsesWgmma ? kWarpgroupWarps : 1)) * kWarpSize;
};

// The size of a stage whose data, which follow its barriers, need this many bytes.
EPISWEEP_HD constexpr int get_stage_bytes(int data_bytes) { return 128 + (data_bytes + 127) / 128 * 128; }

struct RingCopy {
  const void* source;
  int byte_count;
};

// One warp's position in a ring. All lanes make the same calls.
template <InstructionSet kInstructions, int kStageBytes>
class RingCursor {
 public:
  static constexpr int kDataOffset = 128;

  __device__ RingCursor(std::uint32_t offset, int stage_count)
      : begin_(offset), end_(offset + stage_count * kStageBytes), stage_(offset) {}

  // Call from every thread of the block, before a block barrier.
  __device__ void initialize(int consumer_warp_count) const {
    const std::uint32_t stage = begin_ + threadIdx.x * kStageBytes;
    if (stage >= end_) return;
    initialize_barrier(get_shared_address(stage), kUsesBulkCopies ? 1 : kWarpSize);
    initialize_barrier(get_shared_address(stage) + kEmptyOffset, consumer_warp_count);
    if constexpr (kUsesBulkCopies) fence_async_proxy();
  }

  // Fills the next stage with the copies, one after the other, once the consumers have released it.
  template <std::size_t kCount>
  __device__ void produce(const std::array<RingCopy, kCount>& copies) {
    const std::uint32_t full = get_shared_address(stage_);
    wait_for_barrier(full + kEmptyOffset, parity_ ^ 1);
    std::uint32_t address = full + kDataOffset;
    if constexpr (kUsesBulkCopies) {
      if (elect_lane()) {
        int byte_count = 0;
        unrolled<kCount>([&](int i) { byte_count += copies[i].byte_count; });
        arrive_and_expect_bytes(full, byte_count);
        unrolled<kCount>([&](int i) {
          copy_bulk(address, copies[i].source, copies[i].byte_count, full);
          address += copies[i].byte_count;
        });
      }
    } else {
      unrolled<kCount>([&](int i) {
        EPISWEEP_UNROLL
        for (int first = 0; first < copies[i].byte_count; first += 16 * kWarpSize) {
          const int byte = first + 16 * lane_in_warp();
          if (byte < copies[i].byte_count)
            copy_async(address + byte, static_cast<const std::byte*>(copies[i].source) + byte);
        }
        address += copies[i].byte_count;
      });
      arrive_after_copies(full);
    }
    advance();
  }

  // Waits for the current stage to be full, and returns the offset of its data.
  __device__ std::uint32_t wait_for_data() const {
    wait_for_barrier(get_shared_address(stage_), parity_);
    return stage_ + kDataOffset;
  }

  // Returns the stage with this data offset to the producer.
  __device__ static void release(std::uint32_t data_offset) {
    sync_warp();
    arrive_for_warp(get_shared_address(data_offset - kDataOffset) + kEmptyOffset);
  }

  // Releases the current stage, and advances.
  __device__ void release() {
    release(stage_ + kDataOffset);
    advance();
  }

  __device__ void skip(int stage_count) {
    EPISWEEP_KEEP_LOOP
    for (int i = 0; i < stage_count; ++i) {
      wait_for_data();
      release();
    }
  }

  __device__ void advance() {
    stage_ += kStageBytes;
    if (stage_ != end_) return;
    stage_ = begin_;
    parity_ ^= 1;
  }

 private:
  static constexpr bool kUsesBulkCopies = kInstructions == InstructionSet::wgmma;
  static constexpr int kEmptyOffset = 8;

  std::uint32_t begin_;
  std::uint32_t end_;
  std::uint32_t stage_;
  std::uint32_t parity_ = 0;
};

// Runs `produce()` in the producer warp and `consume(warp)` in the others.
template <typename Layout, typename Produce, typename Consume>
__device__ void run_warp_roles(Produce produce, Consume consume) {
  __syncthreads();
  // The shuffle tells the compiler that the whole warp has one value.
  const int warp = from_lane(warp_in_block(), 0);
  if (warp >= Layout::kConsumerWarps) {
    if constexpr (Layout::kUsesWgmma) lower_register_limit<Layout::kWarpgroups == 3 ? 32 : 40>();
    if (warp == Layout::kConsumerWarps) produce();
    // A thread must not exit while its copies still have to arrive at a barrier.
    if constexpr (!Layout::kUsesWgmma) wait_for_copies();
  } else {
    if constexpr (Layout::kUsesWgmma) raise_register_limit<Layout::kWarpgroups == 3 ? 160 : 232>();
    consume(warp);
  }
}

}  // namespace episweep::kernels
