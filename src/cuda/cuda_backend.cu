#include "cuda/cuda_backend.hpp"

#include <cstdlib>
#include <deque>
#include <future>

#include "cuda/pipeline.cuh"
#include "episweep/error.hpp"

namespace episweep {
namespace gpu {
namespace {

std::string version_text(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

// 0 without a driver.
int get_driver_version() {
  int version = 0;
  cudaDriverGetVersion(&version);
  return version;
}

std::string why_no_devices(cudaError_t status) {
  const int driver = get_driver_version();
  if (driver == 0) return "there is no NVIDIA driver";
  if (status != cudaErrorInsufficientDriver) return cudaGetErrorString(status);
  static_assert(CUDART_VERSION / 1000 == 13, "Name the driver that this CUDA release needs.");
  return "the NVIDIA driver supports CUDA " + version_text(driver) +
         " and this build needs CUDA 13, so update the driver to version 580 or later";
}

// The visible devices that work. `problems` says what is wrong with the others.
std::vector<DeviceInfo> enumerate_devices(std::string& problems) {
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    problems = why_no_devices(status);
    return {};
  }
  std::vector<DeviceInfo> devices;
  for (int device = 0; device < count; ++device) {
    cudaDeviceProp properties{};
    cudaFuncAttributes attributes{};
    std::size_t free = 0;
    std::size_t total = 0;
    cudaError_t status = cudaGetDeviceProperties(&properties, device);
    if (status == cudaSuccess) status = cudaSetDevice(device);
    // This fails on a device that is busy, or that this build has no code for.
    if (status == cudaSuccess) status = cudaFuncGetAttributes(&attributes, kernels::probe_instruction_set);
    if (status == cudaSuccess) status = cudaMemGetInfo(&free, &total);
    if (const char* megabytes = std::getenv("EPISWEEP_GPU_MEMORY_MB"); megabytes != nullptr) {
      const double limit = std::strtod(megabytes, nullptr) * 1e6;
      if (limit >= 1 && limit < static_cast<double>(free)) free = static_cast<std::size_t>(limit);
    }
    if (status == cudaSuccess) {
      const auto instructions = static_cast<kernels::InstructionSet>(
          attributes.maxThreadsPerBlock / kernels::get_probe_thread_limit({}) - 1);
      devices.push_back({device, properties.name, instructions, properties.multiProcessorCount,
                         properties.sharedMemPerBlockOptin, free});
    } else {
      problems +=
          (problems.empty() ? "" : "; ") + std::string(properties.name) + ": " + cudaGetErrorString(status);
    }
  }
  return devices;
}

GpuScreen adapt_screen(GpuScreen screen, const DeviceInfo& device, const Problem& problem, int order) {
  constexpr std::int64_t kMaxSubjectRepeats = 50'000'000;  // keeps slot indices within 31 bits
  const Study& study = problem.study();
  if (order < 2 || order > 4 || study.rule == CellRule::log_rank ||
      std::int64_t{study.subjects} * study.repeats > kMaxSubjectRepeats) {
    return GpuScreen::popcount;
  }
  while (get_spec(screen).instructions > device.instructions) screen = get_spec(screen).fallback;
  return screen;
}

// Every pipeline of every device takes batches from one queue, so faster devices take more.
class CudaBackend final : public Backend {
 public:
  CudaBackend(const Problem& problem, int order, bool prune, GpuScreen screen) : prune_(prune) {
    if (prune && order > 1) weights_.emplace(problem, order);
    std::string problems;
    for (const DeviceInfo& device : enumerate_devices(problems)) {
      set_device(device);
      contexts_.emplace_back(device, problem, order, weights_ ? &*weights_ : nullptr,
                             adapt_screen(screen, device, problem, order));
    }
    if (contexts_.empty()) throw std::runtime_error("There is no usable GPU any more: " + problems + ".");
    for (int i = 0; i < kPipelinesPerDevice; ++i) {
      for (const DeviceSearchContext& context : contexts_) {
        set_device(context.device);
        pipelines_.emplace_back(context);
      }
    }
  }

  void sweep(std::span<const Tile> tiles, Leaderboard& leaderboard) override {
    BatchQueue queue(tiles, static_cast<int>(contexts_.size()));
    SharedLeaderboard shared(leaderboard, prune_);
    const auto work = [&](Pipeline& pipeline, Batch batch) {
      try {
        for (; !batch.tiles.empty(); batch = pipeline.take(queue)) pipeline.search(batch, queue, shared);
      } catch (...) {
        queue.clear();
        throw;
      }
    };
    // The devices take turns at the first batch, so that a few small sweeps reach them all.
    const std::size_t first = sweeps_++ % contexts_.size();
    std::vector<std::pair<Pipeline*, Batch>> starts;
    for (std::size_t i = 0; i < pipelines_.size(); ++i) {
      Pipeline& pipeline = pipelines_[(first + i) % pipelines_.size()];
      if (Batch batch = pipeline.take(queue); !batch.tiles.empty())
        starts.emplace_back(&pipeline, std::move(batch));
    }
    std::vector<std::future<void>> threads;
    threads.reserve(starts.size());
    for (auto& [pipeline, batch] : starts)
      threads.push_back(std::async(std::launch::async, work, std::ref(*pipeline), std::move(batch)));
    for (std::future<void>& thread : threads) thread.get();
  }

  std::uint64_t candidates() const override {
    std::uint64_t count = 0;
    for (const Pipeline& pipeline : pipelines_) count += pipeline.get_candidate_count();
    return count;
  }

  std::vector<std::string> devices() const override {
    std::vector<std::string> descriptions(contexts_.size());
    std::ranges::transform(contexts_, descriptions.begin(), &DeviceSearchContext::describe);
    return descriptions;
  }

 private:
  bool prune_;
  std::optional<ScreenWeights> weights_;
  std::deque<DeviceSearchContext> contexts_;
  std::deque<Pipeline> pipelines_;
  std::size_t sweeps_ = 0;
};

}  // namespace
}  // namespace gpu

bool has_gpu_driver() { return gpu::get_driver_version() > 0; }

GpuStatus find_gpu() {
  std::string problems;
  const std::vector<gpu::DeviceInfo> devices = gpu::enumerate_devices(problems);
  if (devices.empty()) return {false, problems};
  std::string names;
  for (const gpu::DeviceInfo& device : devices) names += (names.empty() ? "" : ", ") + device.name;
  return {true, problems.empty() ? names : names + "; not used: " + problems};
}

std::vector<GpuScreen> list_gpu_screens(const Problem& problem, int order) {
  const char* variable = std::getenv("EPISWEEP_GPU_SCREEN");
  if (const std::string requested = variable == nullptr ? "" : variable;
      !requested.empty() && requested != "auto") {
    std::string names = "auto";
    for (const GpuScreenSpec& spec : kGpuScreens) {
      if (spec.name == requested) return {spec.screen};
      names += ", " + std::string(spec.name);
    }
    throw InputError("EPISWEEP_GPU_SCREEN is '" + requested + "'. Set it to one of: " + names + ".");
  }
  std::string problems;
  const std::vector<gpu::DeviceInfo> devices = gpu::enumerate_devices(problems);
  if (devices.empty()) return {};
  const gpu::DeviceInfo& newest = *std::ranges::max_element(devices, {}, &gpu::DeviceInfo::instructions);
  const int subject_count = problem.study().subjects;
  std::vector<GpuScreen> screens;
  const auto add_screen = [&](GpuScreen screen) {
    screen = gpu::adapt_screen(screen, newest, problem, order);
    if (!std::ranges::contains(screens, screen)) screens.push_back(screen);
  };
  if (subject_count > 40'000) add_screen(GpuScreen::large_wgmma);
  if (subject_count <= 200'000 && gpu::is_small_cohort_bound_tight(problem.study()))
    add_screen(GpuScreen::small_wgmma);
  if (subject_count > 2'000) add_screen(GpuScreen::large_wgmma);
  add_screen(GpuScreen::popcount);
  return screens;
}

std::unique_ptr<Backend> make_cuda_backend(const Problem& problem, int order, bool prune, GpuScreen screen) {
  return std::make_unique<gpu::CudaBackend>(problem, order, prune, screen);
}

}  // namespace episweep
