#include "server/api/problem_watcher.hpp"

#include <sys/stat.h>

#include <fmt/core.h>

#include "base/archive.hpp"
#include "base/hash.hpp"
#include "formats/load.hpp"
#include "formats/package.hpp"
#include "server/api/contest_start.hpp"
#include "server/api/publish.hpp"

namespace judge::server {
namespace {

/// So that looking at very many files takes no more than this share of a core from judging.
constexpr int kRestPerScan = 20;

/// Empty for a file that cannot be a problem.
std::string id_for(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (is_folder(path)) return path.filename();
  if (extension != ".yaml" && extension != ".yml" && !is_archive_name(path)) return "";
  return extension == ".gz" ? path.stem().stem() : path.stem();
}

std::string file_stamp(const fs::path& path) {
  struct stat facts {};
  if (stat(path.c_str(), &facts) < 0 || S_ISDIR(facts.st_mode)) return path;
  return fmt::format("{} {} {}.{}", path.native(), facts.st_size, facts.st_ctim.tv_sec,
                     facts.st_ctim.tv_nsec);
}

std::vector<fs::path> files_of_plan(const ContestPlan& plan) {
  const classroom::Assignment& assignment = plan.assignment;
  return {assignment.file, assignment.exceptions_file.empty()
                               ? assignment.file.parent_path() / "exceptions.yaml"
                               : assignment.exceptions_file};
}

/// Served under another id, it would show a problem of the contest before the start.
bool belongs_to_contest(const fs::path& path, const ContestPlan& plan) {
  const fs::path real = real_path(path);
  const auto is_it = [&](const fs::path& other) {
    return !other.empty() && real == real_path(other);
  };
  return std::ranges::any_of(files_of_plan(plan), is_it) ||
         std::ranges::any_of(plan.assignment.exercises, [&](const classroom::Exercise& exercise) {
           const Origin& origin = exercise.problem.origin;
           return is_it(origin.path) || is_it(origin.folder) || is_it(origin.file) ||
                  is_it(origin.archive);
         });
}

bool holds_contest_files(const fs::path& folder, const ContestPlan& plan) {
  const auto is_in_folder = [&](const fs::path& path) {
    return is_within(real_path(path), real_path(folder));
  };
  return is_in_folder(plan.assignment.file) ||
         std::ranges::any_of(plan.assignment.exercises, [&](const classroom::Exercise& exercise) {
           return is_in_folder(exercise.problem.origin.path);
         });
}

}  // namespace

std::vector<fs::path> sources_to_watch(const fs::path& path, Problem& problem) {
  if (!problem.origin.archive.empty()) return {problem.origin.archive};
  // A lone YAML file's folder may hold other problems, and anything else.
  const bool is_alone = !is_folder(path) && !formats::holds_package(problem.origin.folder);
  const fs::path root = real_path(problem.origin.folder);
  std::set<fs::path> paths{path};
  if (!is_alone && !is_folder(path)) paths.insert(root);
  const auto add = [&](const fs::path& each) {
    const fs::path real = real_path(each);
    if (!each.empty() && !is_within(root, real) && (is_alone || !is_within(real, root)))
      paths.insert(each);
  };
  std::ranges::for_each(folders_of(problem), add);
  std::ranges::for_each(problem.origin.statements, add);
  for_each_program(problem, [&](ProgramSource& source) {
    add(source.path);
    std::ranges::for_each(source.companions, add);
  });
  for (const Group& group : problem.judging.groups) {
    for (const Test& test : group.tests) {
      for (const DataSource* data : {&test.input, test.answer ? &*test.answer : nullptr}) {
        if (const auto* file = std::get_if<DataFile>(data)) add(file->path);
      }
    }
  }
  return {paths.begin(), paths.end()};
}

ProblemWatcher::ProblemWatcher(const ServiceSettings& settings,
                               const language::Languages& languages, ProblemRepository& problems,
                               Contest* contest)
    : settings_(settings), languages_(languages), problems_(problems), contest_(contest) {
  const auto plan = contest_ == nullptr ? nullptr : contest_->state()->plan;
  if (plan) {
    contest_->adopt_plan(*plan);
    plan_files_.paths = files_of_plan(*plan);
    plan_files_.taken = fingerprint(plan_files_.paths);
  }
  sync_problems(plan.get(), true);
  if (plan) tell_of_hidden_problems();
}

void ProblemWatcher::refresh() {
  if (std::chrono::steady_clock::now() < next_refresh_) return;
  scanning_ = {};
  try {
    const auto plan = contest_ == nullptr ? nullptr : contest_->state()->plan;
    const bool has_new_problem = sync_problems(plan.get(), false);
    if (plan && (has_settled_change(plan_files_) || has_new_problem)) reload_plan();
    if (plan) tell_of_hidden_problems();
  } catch (const std::exception& error) {
    warn_once(fmt::format("cannot look for changed problems: {}", error.what()));
  }
  next_refresh_ = std::chrono::steady_clock::now() + kRestPerScan * scanning_;
}

std::string ProblemWatcher::fingerprint(const std::vector<fs::path>& paths) {
  const auto start = std::chrono::steady_clock::now();
  const std::set<fs::path> own{real_path(settings_.data),
                               real_path(settings_.context.cache_folder)};
  std::set<std::string> stamps;
  for (const fs::path& path : paths) {
    stamps.insert(file_stamp(path));
    std::error_code error;
    for (fs::recursive_directory_iterator
             each(real_path(path), fs::directory_options::skip_permission_denied, error),
         end;
         !error && each != end; each.increment(error)) {
      if (is_junk(each->path().filename()) || own.contains(each->path())) {
        each.disable_recursion_pending();
      } else {
        stamps.insert(file_stamp(each->path()));
      }
    }
  }
  Hasher hasher;
  for (const std::string& stamp : stamps) hasher.add_field(stamp);
  scanning_ += std::chrono::steady_clock::now() - start;
  return hasher.finish_hex();
}

bool ProblemWatcher::has_settled_change(Watched& files) {
  const std::string now = fingerprint(files.paths);
  return std::exchange(files.seen, now) == now && now != files.taken;
}

std::map<std::string, ProblemWatcher::Wanted> ProblemWatcher::wanted_problems(
    const ContestPlan* plan) {
  std::map<std::string, Wanted> wanted;
  for (std::size_t i = 0; plan != nullptr && i < plan->problem_ids.size(); ++i)
    wanted[plan->problem_ids[i]] = {plan->assignment.exercises[i].problem.origin.path, true};
  const fs::path& folder = settings_.problems;
  if (folder.empty()) return wanted;
  const bool is_one = !is_folder(folder) || formats::holds_package(folder);
  for (const fs::path& path :
       is_one ? std::vector{fs::canonical(folder)} : formats::list_folder(folder)) {
    const std::string id = printable(id_for(path));
    if (id.empty() || real_path(path) == real_path(settings_.data) ||
        (plan != nullptr && belongs_to_contest(path, *plan)))
      continue;
    if (!wanted.try_emplace(id, Wanted{path}).second)
      warn_once(fmt::format("{} is not served: another problem has the id {}; rename or remove one",
                            path.string(), quote(id)));
  }
  return wanted;
}

void ProblemWatcher::publish(const std::string& id, Served& served) {
  Watched& files = served.files;
  files.taken = fingerprint(files.paths);
  const ProblemRepository::Entry before = problems_.find(id);
  if (before && before->is_uploaded)
    throw InputError(
        fmt::format("an uploaded problem has the id {}; rename or remove one", quote(id)));
  evaluate::Context context(languages_, settings_.context);
  for (const std::string& warning : publish_problem(
           served.source.path,
           {.id = id, .is_in_contest = served.source.is_in_contest || served.may_join_contest},
           context, problems_))
    warn_once(fmt::format("{}: {}", id, warning));
  const ProblemRepository::Entry after = problems_.find(id);
  if (served.source.is_in_contest) contest_->note_revision(id, after->revision);
  // What was written during the build is taken at the next look.
  const bool is_current = files.taken == fingerprint(files.paths);
  files.paths = after->sources;
  files.taken = is_current ? fingerprint(files.paths) : "";
  if (!before) {
    settings_.log(fmt::format("serving the problem {}", id));
  } else if (before->revision != after->revision) {
    settings_.log(
        fmt::format("serving a new revision of {}; earlier submissions keep their results until "
                    "they are rejudged",
                    id));
  } else if (before->description != after->description) {
    settings_.log(fmt::format("serving a new statement of {}", id));
  }
}

bool ProblemWatcher::sync_problems(const ContestPlan* plan, bool is_start) {
  const std::map<std::string, Wanted> wanted = wanted_problems(plan);
  std::erase_if(served_, [&](const auto& served) {
    if (wanted.contains(served.first)) return false;
    if (const auto listed = problems_.find(served.first); listed && !listed->is_uploaded) {
      problems_.remove(served.first);
      settings_.log(fmt::format("no longer serving the problem {}", served.first));
    }
    return true;
  });
  bool has_built_for_contest = false;
  for (const auto& [id, source] : wanted) {
    Served& served = served_[id];
    const bool is_new = served.source != source;
    if (is_new) {
      served = {source, {{source.path}}};
      served.may_join_contest = !is_start && plan != nullptr && !source.is_in_contest &&
                                holds_contest_files(settings_.problems, *plan);
    }
    if (!is_start && !(is_new && source.is_in_contest) && !has_settled_change(served.files))
      continue;
    try {
      publish(id, served);
      has_built_for_contest |= source.is_in_contest;
    } catch (const std::runtime_error& error) {
      if (is_start && source.is_in_contest) throw;
      const auto listed = problems_.find(id);
      settings_.log(fmt::format(
          "warning: {} {}: {}", source.path.string(),
          listed && !listed->is_uploaded ? "is served as it was before" : "is not served",
          error.what()));
    }
  }
  return has_built_for_contest;
}

void ProblemWatcher::reload_plan() {
  const std::string now = fingerprint(plan_files_.paths);
  const bool has_changed = std::exchange(plan_files_.taken, now) != now;
  try {
    ContestPlan plan = load_contest_plan(settings_.contest, contest_->state()->plan.get());
    if (files_of_plan(plan) != plan_files_.paths) plan_files_ = {files_of_plan(plan)};
    // The times go first: building a new problem may take longer than the contest has left.
    contest_->adopt_plan(std::move(plan));
    const auto state = contest_->state();
    if (has_changed) log_contest(*state, settings_.log);
    for (const classroom::Exercise& exercise : state->plan->assignment.exercises) {
      if (!exercise.fault.empty())
        warn_once(fmt::format("{} stays as it was: {}", exercise.name, exercise.fault));
    }
    sync_problems(state->plan.get(), false);
  } catch (const std::runtime_error& error) {
    settings_.log(fmt::format("warning: the contest goes on as it was: {}", error.what()));
  }
}

void ProblemWatcher::tell_of_hidden_problems() {
  const auto plan = contest_->state()->plan;
  if (timestamp_now() >= plan->start) return;
  for (const ProblemRepository::Entry& problem : problems_.all()) {
    if (plan->place_of(problem->id)) continue;
    const std::string original = problems_.original_of(*problem, plan->problem_ids);
    if (original.empty() && !problem->is_in_contest) continue;
    warn_once(fmt::format("{} is hidden until the contest starts, since {}", problem->id,
                          original.empty()
                              ? "it may be meant for it; if it is for practice, restart the server"
                              : "it has the title, statement or samples of " + original));
  }
}

void ProblemWatcher::warn_once(const std::string& message) {
  if (warned_.insert(message).second) settings_.log("warning: " + message);
}

}  // namespace judge::server
