#pragma once

namespace episweep {

// How the CPU's screen counts a tile. Lists can count any; words are faster for some, and are used only where
// they can be.
enum class Counting { cheaper, lists, words };

}  // namespace episweep
