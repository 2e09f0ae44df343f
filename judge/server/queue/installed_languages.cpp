#include "server/queue/installed_languages.hpp"

#include <stdexcept>

#include "language/outputs.hpp"

namespace judge::server {
namespace {

constexpr std::chrono::seconds kMissingToolsPause{3};

}  // namespace

std::string InstalledLanguages::fault_of(const std::string& id) {
  if (id == language::outputs_language().id) return "";
  const auto now = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex_);
  const auto known = findings_.find(id);
  const bool is_first = known == findings_.end();
  if (!is_first && (known->second.fault.empty() || now - known->second.time < kMissingToolsPause))
    return known->second.fault;
  lock.unlock();
  std::string fault;
  try {
    // Toolchains remember a probe that failed.
    language::Toolchains fresh;
    (is_first ? toolchains_ : fresh).find(languages_.by_id(id));
  } catch (const std::runtime_error& error) {
    fault = error.what();
  }
  lock.lock();
  findings_[id] = {fault, std::chrono::steady_clock::now()};
  return fault;
}

bool InstalledLanguages::is_known_missing(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto known = findings_.find(id);
  return known != findings_.end() && !known->second.fault.empty();
}

}  // namespace judge::server
