#pragma once

#include <array>
#include <filesystem>
#include <vector>

#include "sandbox/run.hpp"

namespace judge::sandbox {

inline constexpr std::array kDevices{"/dev/null", "/dev/zero", "/dev/full", "/dev/random",
                                     "/dev/urandom"};

/// Whether every sandbox shows this path as part of the system.
[[nodiscard]] bool is_system_path(const std::filesystem::path& path);

/// An existing path that is shown while what holds it is hidden, or the other way round.
struct Boundary {
  std::filesystem::path path;
  bool is_visible = false;
};

/// Those of a view and the system's folders, each after the ones that hold it.
[[nodiscard]] std::vector<Boundary> boundaries_of(const View& view);

}  // namespace judge::sandbox
