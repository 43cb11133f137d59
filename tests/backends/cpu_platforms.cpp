#include <hwy/targets.h>

#include "backends/platforms.hpp"
#include "cpu/cpu_backend.hpp"

namespace episweep::test {

// Every instruction set that this processor and this build share, with each way of counting and another
// thread count.
std::vector<Platform> platforms() {
  std::vector<Platform> all;
  const auto maker = [](std::int64_t target, Counting counting) {
    return [=](const Problem& problem, int order, bool prune) {
      hwy::SetSupportedTargetsForTest(-target);  // and all lesser ones, whose bits are higher
      return make_cpu_backend_counting(problem, order, prune, counting);
    };
  };
  hwy::SetSupportedTargetsForTest(0);
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  for (int threads = 1; const std::int64_t target : targets) {
    const std::string name = hwy::TargetName(target);
    // Words count for the accuracy bound, which cox has with EM.
    all.push_back(
        {name + "_words", maker(target, Counting::words), threads, "", {Statistic::mdr, Statistic::cox}});
    if (target != HWY_AVX3_DL) all.push_back({name, maker(target, Counting::lists), threads++});
  }
  all.push_back({"threaded", maker(targets.front(), Counting::cheaper), 7});
  return all;
}

}  // namespace episweep::test
