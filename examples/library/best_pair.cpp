#include <episweep/episweep.hpp>
#include <iostream>

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "Usage: best_pair PLINK_PREFIX OUT\n";
    return 2;
  }
  episweep::Config config;
  config.bfile = {argv[1]};
  config.orders = {2};
  config.out = argv[2];
  try {
    const episweep::Model best = episweep::run(config).best;
    std::cout << "Best pair: " << best.variants[0] << " and " << best.variants[1] << '\n';
  } catch (const episweep::InputError& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
