#include "server/api/metrics.hpp"

#include <fmt/core.h>

namespace judge::server {
namespace {

std::string metric_head(std::string_view name, std::string_view type, std::string_view help) {
  return fmt::format("# HELP judge_{0} {2}\n# TYPE judge_{0} {1}\n", name, type, help);
}

std::string plain_metric(std::string_view name, std::string_view type, std::string_view help,
                         std::uint64_t value) {
  return metric_head(name, type, help) + fmt::format("judge_{} {}\n", name, value);
}

std::string labelled_counter(std::string_view name, std::string_view label, std::string_view help,
                             const std::map<std::string, std::uint64_t>& counts) {
  std::string text = metric_head(name, "counter", help);
  for (const auto& [value, count] : counts)
    text += fmt::format("judge_{}{{{}=\"{}\"}} {}\n", name, label, value, count);
  return text;
}

}  // namespace

void Metrics::Histogram::add(double value) {
  for (std::size_t i = 0; i < kBounds.size(); ++i) at_most[i] += value <= kBounds[i] ? 1 : 0;
  ++count;
  sum += value;
}

std::string Metrics::Histogram::text(std::string_view name, std::string_view help) const {
  std::string lines = metric_head(name, "histogram", help);
  for (std::size_t i = 0; i < kBounds.size(); ++i)
    lines += fmt::format("judge_{}_bucket{{le=\"{}\"}} {}\n", name, kBounds[i], at_most[i]);
  return lines +
         fmt::format(
             "judge_{0}_bucket{{le=\"+Inf\"}} {1}\njudge_{0}_sum {2}\njudge_{0}_count {1}\n", name,
             count, sum);
}

void Metrics::count_result(Verdict verdict, double judging_seconds,
                           std::optional<double> total_seconds) {
  const std::scoped_lock lock(mutex_);
  ++results_[std::string(code_of(verdict))];
  judging_.add(judging_seconds);
  if (total_seconds) turnaround_.add(*total_seconds);
}

std::string Metrics::text_of(const Gauges& gauges) {
  return plain_metric("submissions_queued", "gauge", "Submissions that wait.", gauges.queued) +
         plain_metric("submissions_running", "gauge", "Submissions being judged.", gauges.running) +
         plain_metric("submissions_without_language", "gauge",
                      "Those that wait for a language that no worker has.",
                      gauges.without_language) +
         plain_metric("queue_up", "gauge", "1 if jobs can be handed out.",
                      gauges.is_queue_up ? 1 : 0);
}

std::string Metrics::counters_text() const {
  const std::scoped_lock lock(mutex_);
  return labelled_counter("submissions_total", "kind", "Submissions taken in.", submissions_) +
         labelled_counter("results_total", "verdict", "Results stored.", results_) +
         plain_metric("restarts_total", "counter", "Jobs begun again after a loss.", restarts_) +
         plain_metric("dropped_results_total", "counter",
                      "Results that came for a run that was over.", dropped_results_) +
         judging_.text("judging_seconds", "Time that a worker spent on a job.") +
         turnaround_.text("turnaround_seconds", "Time from a submission to its first result.") +
         labelled_counter("http_responses_total", "status", "Responses begun.", responses_);
}

}  // namespace judge::server
