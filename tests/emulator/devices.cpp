#include "emulator/devices.hpp"

#include <cuda_runtime.h>

#include <cstring>
#include <map>
#include <mutex>

namespace episweep::emulator {
namespace {

struct Allocation {
  std::size_t bytes;
  int device;
};

constexpr std::align_val_t kAlignment{256};

int driver = 13000;
thread_local int current_device = 0;
std::mutex mutex;
std::map<const std::byte*, Allocation> allocations;
std::map<std::pair<int, const void*>, std::size_t> allowed_shared_bytes;  // by device and kernel

void require_current(cudaStream_t stream) {
  if (stream == nullptr || stream->device != current_device) fail("a stream of another device is used");
}

void require_device_memory(const void* memory, std::size_t bytes) {
  const std::scoped_lock lock(mutex);
  const auto* start = static_cast<const std::byte*>(memory);
  const auto after = allocations.upper_bound(start);
  if (after == allocations.begin()) fail("a copy is outside device memory");
  const auto& [first, allocation] = *std::prev(after);
  if (start + bytes > first + allocation.bytes) fail("a copy is outside device memory");
  if (allocation.device != current_device) fail("another device's memory is used");
}

}  // namespace

std::deque<Device>& devices() {
  static std::deque<Device> all = [] {
    std::deque<Device> one;
    one.emplace_back(kHopper);
    return one;
  }();
  return all;
}

void set_devices(const std::vector<DeviceKind>& kinds, int driver_version) {
  if (!allocations.empty()) fail("device memory is still in use");
  devices().clear();
  for (const DeviceKind& kind : kinds) devices().emplace_back(kind);
  allowed_shared_bytes.clear();
  driver = driver_version;
}

cudaError_t allow_shared_memory(const void* kernel, std::size_t bytes) {
  if (bytes > devices()[current_device].kind.shared_bytes) return cudaErrorInvalidValue;
  const std::scoped_lock lock(mutex);
  allowed_shared_bytes[{current_device, kernel}] = bytes;
  return cudaSuccess;
}

cudaError_t describe_probe_kernel(cudaFuncAttributes& attributes) {
  attributes.maxThreadsPerBlock =
      kernels::get_probe_thread_limit(devices()[current_device].kind.instructions);
  return devices()[current_device].kind.works ? cudaSuccess : cudaErrorNoKernelImageForDevice;
}

cudaError_t launch(const cudaLaunchConfig_t& config, const void* kernel,
                   const std::function<void()>& thread) {
  require_current(config.stream);
  ++devices()[current_device].launches;
  {
    const std::scoped_lock lock(mutex);
    const std::size_t allowed =
        allowed_shared_bytes.try_emplace({current_device, kernel}, 48 << 10).first->second;
    if (config.dynamicSmemBytes > allowed) return cudaErrorInvalidValue;
  }
  return run_grid(config.gridDim.x, config.blockDim.x, config.dynamicSmemBytes, thread)
             ? cudaSuccess
             : cudaErrorInvalidValue;
}

}  // namespace episweep::emulator

using namespace episweep::emulator;

const char* cudaGetErrorString(cudaError_t status) {
  if (status == cudaErrorNoDevice) return "no CUDA-capable device is detected";
  return status == cudaErrorNoKernelImageForDevice ? "no kernel image is available" : "invalid argument";
}

cudaError_t cudaDriverGetVersion(int* version) {
  *version = driver;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = static_cast<int>(devices().size());
  if (driver / 1000 < CUDART_VERSION / 1000) return cudaErrorInsufficientDriver;
  return *count > 0 ? cudaSuccess : cudaErrorNoDevice;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  const DeviceKind& kind = devices().at(device).kind;
  *properties = {"emulated GPU", kind.multiprocessor_count, kind.shared_bytes};
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  current_device = device;
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  *total = devices()[current_device].kind.memory_bytes;
  *free = *total - devices()[current_device].used_bytes;
  return cudaSuccess;
}

cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
  const std::scoped_lock lock(mutex);
  Device& device = devices()[current_device];
  if (device.used_bytes + bytes > device.kind.memory_bytes) return cudaErrorMemoryAllocation;
  device.used_bytes += bytes;
  *memory = std::memset(operator new(bytes, kAlignment), 0xa5, bytes);
  allocations[static_cast<std::byte*>(*memory)] = {bytes, current_device};
  return cudaSuccess;
}

cudaError_t cudaFree(void* memory) {
  const std::scoped_lock lock(mutex);
  const Allocation allocation = allocations.extract(static_cast<std::byte*>(memory)).mapped();
  devices()[allocation.device].used_bytes -= allocation.bytes;
  operator delete(memory, kAlignment);
  return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/) {
  *stream = new EmulatedStream{current_device};
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  delete stream;
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  require_current(stream);
  require_device_memory(kind == cudaMemcpyHostToDevice ? to : from, bytes);
  std::memcpy(to, from, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* memory, int value, std::size_t bytes, cudaStream_t stream) {
  require_current(stream);
  require_device_memory(memory, bytes);
  std::memset(memory, value, bytes);
  return cudaSuccess;
}
