#include "model/findings.hpp"

#include <algorithm>

namespace judge {

std::size_t Verification::count(Finding::Level level) const {
  std::size_t total = 0;
  for (const CheckReport& check : checks)
    total += std::ranges::count(check.findings, level, &Finding::level);
  return total;
}

}  // namespace judge
