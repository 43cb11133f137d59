#pragma once

namespace episweep {

enum class TraitKind { two_class, quantitative, survival };

}  // namespace episweep
