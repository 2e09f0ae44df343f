#pragma once

#include <string>
#include <vector>

namespace judge {

/// One thing that judge tried on this machine.
struct HealthCheck {
  enum class Status { kWorks, kMissing, kBroken };

  std::string name;
  Status status = Status::kWorks;
  std::string detail;
  std::string fix;  // a command, unless it works; "cure" in JSON
};

struct Health {
  std::string isolation;  // that grading would use; empty if there is none
  std::string memory;
  std::vector<HealthCheck> host;
  std::vector<HealthCheck> languages;
  std::vector<HealthCheck> printing;  // what only statements need
};

}  // namespace judge
