#pragma once

#include <chrono>
#include <functional>
#include <span>

namespace episweep::study {

// Calls `work` for the numbers below `count`, each on the first of `threads` threads that is free. After each
// `pause` and at the end, the caller's thread gives `collect` the numbers finished since. What `work` logs is
// dropped. An exception from either lets the running work end, and starts no more.
void share_out(std::size_t count, int threads, std::chrono::milliseconds pause,
               const std::function<void(std::size_t)>& work,
               const std::function<void(std::span<const std::size_t>)>& collect);

}  // namespace episweep::study
