#pragma once

#include <gmock/gmock.h>

#include "episweep/error.hpp"

namespace episweep::test {

// Matches a callable that throws an InputError whose message holds every one of the parts.
template <typename... Parts>
auto refuses(const Parts&... parts) {
  return testing::ThrowsMessage<InputError>(testing::AllOf(testing::HasSubstr(parts)...));
}

}  // namespace episweep::test
