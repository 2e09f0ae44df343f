#pragma once

#include <chrono>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/api/settings.hpp"
#include "server/contest/contest.hpp"
#include "server/storage/problem_repository.hpp"

namespace judge::server {

/// The files and folders that a problem which was loaded from `path` is built from.
[[nodiscard]] std::vector<fs::path> sources_to_watch(const fs::path& path, Problem& problem);

/// Keeps the listed problems, and the contest's plan, in step with the files of --problems and
/// --contest. For one thread at a time.
class ProblemWatcher {
 public:
  /// Builds them all. One of the folder that fails is logged and left out; one of the contest
  /// throws InputError or JudgeError. `contest` may be null.
  ProblemWatcher(const ServiceSettings& settings, const language::Languages& languages,
                 ProblemRepository& problems, Contest* contest);

  /// Call it about once a second. A change is taken once two calls have seen the same files, since
  /// they may be half copied. What fails is logged, and stays as it was. It never throws.
  void refresh();

 private:
  /// Some files, by their sizes and times.
  struct Watched {
    std::vector<fs::path> paths;
    std::string taken;  // when they were last read
    std::string seen;
  };

  struct Wanted {
    fs::path path;
    bool is_in_contest = false;

    bool operator==(const Wanted&) const = default;
  };

  struct Served {
    Wanted source;
    Watched files;
    bool may_join_contest = false;  // it appeared among the contest's files while the server ran
  };

  [[nodiscard]] std::string fingerprint(const std::vector<fs::path>& paths);
  [[nodiscard]] bool has_settled_change(Watched& files);
  [[nodiscard]] std::map<std::string, Wanted> wanted_problems(const ContestPlan* plan);
  void publish(const std::string& id, Served& served);
  /// Returns whether it has built one of the contest anew.
  bool sync_problems(const ContestPlan* plan, bool is_start);
  void reload_plan();
  void tell_of_hidden_problems();
  void warn_once(const std::string& message);

  const ServiceSettings& settings_;
  const language::Languages& languages_;
  ProblemRepository& problems_;
  Contest* contest_;
  Watched plan_files_;
  std::map<std::string, Served> served_;  // by id, even those that failed
  std::set<std::string> warned_;
  std::chrono::steady_clock::duration scanning_{};
  std::chrono::steady_clock::time_point next_refresh_;
};

}  // namespace judge::server
