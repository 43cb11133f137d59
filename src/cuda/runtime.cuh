#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace episweep::gpu {

inline void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  if (status == cudaErrorMemoryAllocation) {
    throw std::runtime_error(
        "The GPU ran out of memory. Stop other programs that use it, choose another with "
        "CUDA_VISIBLE_DEVICES, or "
        "run with --backend cpu.");
  }
  throw std::runtime_error(std::string("The GPU failed to ") + action + ": " + cudaGetErrorString(status) +
                           ". Run with --backend cpu to do without it.");
}

// Device memory that only ever grows, by at least a quarter, because freeing waits for every stream.
template <typename T>
class Buffer {
 public:
  // Null until it has been given a size.
  T* data() const { return memory_.get(); }

  // Growing loses the contents.
  T* reserve(std::size_t size) {
    if (size <= capacity_) return data();
    if (capacity_ > 0) size = std::max(size, capacity_ + capacity_ / 4);
    memory_.reset();
    capacity_ = 0;
    void* memory = nullptr;
    check(cudaMalloc(&memory, size * sizeof(T)), "allocate memory");
    memory_.reset(static_cast<T*>(memory));
    capacity_ = size;
    return data();
  }

 private:
  struct Free {
    void operator()(T* memory) const { cudaFree(memory); }
  };

  std::unique_ptr<T, Free> memory_;
  std::size_t capacity_ = 0;
};

struct LaunchShape {
  int blocks;
  int threads;
  std::size_t shared_bytes = 0;
};

inline constexpr int kWarpsPerBlock = 4;
// What any device gives a block without `allow_shared_memory`.
inline constexpr std::size_t kDefaultSharedBytes = 48 << 10;

template <typename Kernel>
void allow_shared_memory(Kernel* kernel, std::size_t bytes) {
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(bytes)),
        "reserve shared memory");
}

// A queue of work on the current GPU, which runs beside that of other streams.
class Stream {
 public:
  explicit Stream(int multiprocessors) : max_blocks_(kBlocksPerMultiprocessor * multiprocessors) {
    check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "start a stream");
  }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { cudaStreamDestroy(stream_); }

  // The kernels loop over their work, so a grid needs no more blocks than keep the card full.
  int blocks_for(std::int64_t wanted) const {
    return static_cast<int>(std::min<std::int64_t>(wanted, max_blocks_));
  }
  LaunchShape shape_for_warps(std::int64_t warps) const {
    return {blocks_for((warps + kWarpsPerBlock - 1) / kWarpsPerBlock), 32 * kWarpsPerBlock};
  }

  template <typename... Parameters, typename... Arguments>
  void launch(const char* action, void (*kernel)(Parameters...), const LaunchShape& shape,
              Arguments... arguments) {
    cudaLaunchConfig_t config{};
    config.gridDim = dim3(shape.blocks);
    config.blockDim = dim3(shape.threads);
    config.dynamicSmemBytes = shape.shared_bytes;
    config.stream = stream_;
    check(cudaLaunchKernelEx(&config, kernel, arguments...), action);
  }

  // The runtime has taken its own copy of pageable memory by the time this returns.
  template <typename T>
  void copy_in(T* to, const T* from, std::size_t count) {
    if (count > 0)
      check(cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyHostToDevice, stream_), "receive data");
  }

  template <typename T, typename Range>
  T* upload(const Range& range, Buffer<T>& buffer) {
    copy_in<T>(buffer.reserve(range.size()), range.data(), range.size());
    return buffer.data();
  }

  template <typename T>
  std::vector<T> download(const T* from, std::size_t count) {
    std::vector<T> copy(count);
    if (count > 0)
      check(cudaMemcpyAsync(copy.data(), from, count * sizeof(T), cudaMemcpyDeviceToHost, stream_), "search");
    wait();
    return copy;
  }

  // Zeroes one value, and returns `value`.
  template <typename T>
  T* clear(T* value) {
    check(cudaMemsetAsync(value, 0, sizeof(T), stream_), "clear memory");
    return value;
  }
  void wait() { check(cudaStreamSynchronize(stream_), "search"); }

 private:
  static constexpr int kBlocksPerMultiprocessor = 16;

  cudaStream_t stream_{};
  int max_blocks_;
};

}  // namespace episweep::gpu
