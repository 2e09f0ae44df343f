#include "server/api/dispatcher.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace judge::server {

void Dispatcher::enqueue(const SubmissionRecord& record) {
  const LanguageSet needs = needs_of(record);
  const std::scoped_lock lock(mutex_);
  queue_.add(record.job_id, record.owner, needs, record.has_earlier_result);
  has_changed_ = true;
  changed_.notify_one();
}

void Dispatcher::settle(const JobId& job_id) {
  const std::scoped_lock lock(mutex_);
  queue_.remove(job_id);
  has_changed_ = true;
  changed_.notify_one();
}

std::string Dispatcher::awaited_language(const JobId& job_id) const {
  std::unique_lock lock(mutex_);
  const LanguageSet needs = queue_.needs_of(job_id);
  lock.unlock();
  return needs.empty() ? "" : missing_among(needs);
}

std::map<std::string, std::size_t> Dispatcher::awaited_languages() const {
  std::unique_lock lock(mutex_);
  const std::map<LanguageSet, std::size_t> demand = queue_.demand();
  lock.unlock();
  std::map<std::string, std::size_t> awaited;
  for (const auto& [needs, jobs] : demand) {
    if (needs.empty()) continue;
    if (const std::string missing = missing_among(needs); !missing.empty())
      awaited[missing] += jobs;
  }
  return awaited;
}

LanguageSet Dispatcher::needs_of(const SubmissionRecord& record) const {
  if (record.revision.empty()) return {record.language};
  const auto outline = revisions_.outline_of(record.revision);
  LanguageSet needs = outline->languages;
  // A language that the problem does not allow gets its CE without being installed.
  const auto is_allowed = [&](const language::Language& each) {
    return each.id == record.language && each.is_any_of(outline->allowed);
  };
  if (outline->allowed.empty() || std::ranges::any_of(languages_.all(), is_allowed))
    needs.insert(record.language);
  return needs;
}

void Dispatcher::await_change(std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, timeout, [this] { return has_changed_; });
  has_changed_ = false;
}

void Dispatcher::log_awaited_languages(const std::function<std::string(const std::string&)>& cure) {
  LanguageSet awaited;
  for (const auto& each : awaited_languages()) {
    awaited.insert(each.first);
    if (!logged_.contains(each.first))
      log_(fmt::format("warning: submissions wait for {}: {}", each.first, cure(each.first)));
  }
  logged_ = std::move(awaited);
}

}  // namespace judge::server
