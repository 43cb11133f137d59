#pragma once

#include <stdexcept>

namespace episweep {

// A fault in the user's files or settings. The message gives the place, the cause and the remedy.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace episweep
