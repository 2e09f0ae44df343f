#include "sandbox/shared_memory.hpp"

#include <algorithm>

namespace judge::sandbox {
namespace {

/// A mapping can be filled and cut down between two samples. Ordinary programs have few, so only
/// further ones are suspected of that.
constexpr std::size_t kTrustedMappings = 4;
constexpr Bytes kFilledUnseen = 32 * kMiB;

}  // namespace

Bytes SharedMemoryBound::update(const ProcessTree& processes, const Sample& sample) {
  std::map<ino_t, Bytes> extents;
  for (const Mapping& mapping : processes.removed_mappings("/dev/zero")) {
    Bytes& extent = extents[mapping.inode];
    extent = std::max({extent, mapping.extent, extents_[mapping.inode]});
  }
  extents_ = std::move(extents);
  if (extents_.empty()) return 0;
  Bytes most = (extents_.size() - std::min(extents_.size(), kTrustedMappings)) * kFilledUnseen;
  for (const auto& mapping : extents_) most += mapping.second;
  return std::min(sample.anonymous + most, sample.faulted);
}

}  // namespace judge::sandbox
