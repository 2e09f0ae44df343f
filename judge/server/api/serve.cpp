#include "server/api/serve.hpp"

#include <unistd.h>

#include <array>

#include <fmt/core.h>

#include "base/interrupt.hpp"
#include "base/ticker.hpp"
#include "server/api/contest_start.hpp"
#include "server/api/judge0_api.hpp"
#include "server/api/problem_watcher.hpp"
#include "server/http/socket_owner.hpp"
#include "server/storage/data_folder.hpp"
#include "server/storage/first_release.hpp"

namespace judge::server {
namespace {

constexpr std::chrono::seconds kWatcherTick{2};
constexpr std::chrono::seconds kProblemCheckInterval{1};
constexpr std::chrono::milliseconds kFeedInterval{250};
/// So that one contestant cannot fill the queue, and have the others refused.
constexpr std::size_t kMostWaitingInContest = 200;

void check_settings(const ServiceSettings& settings) {
  std::error_code error;
  if (!settings.problems.empty() && !fs::exists(settings.problems, error)) {
    throw InputError(fmt::format("--problems: {} does not exist; name the folder that holds them",
                                 settings.problems.string()));
  }
  if (settings.listen.is_loopback()) return;
  if (settings.context.isolation == sandbox::Isolation::kNone) {
    throw InputError(
        "--no-sandbox would let every submitter run anything here; drop it, or listen on loopback");
  }
  if (!settings.roster.empty()) return;
  if (fs::exists(DataFolder::database_in(settings.data), error)) {
    DataFolder data(settings.data);
    if (Tokens(data.database()).are_required()) return;
  }
  throw InputError(fmt::format(
      "other machines can reach {}, so it needs tokens; make the first with \"judge token add NAME "
      "--role admin --data {}\", or listen on 127.0.0.1",
      settings.listen.text(), settings.data.string()));
}

std::string url_of(http::Address address) {
  std::array<char, 256> name{};
  if ((address.host == "0.0.0.0" || address.host == "::") &&
      gethostname(name.data(), name.size() - 1) == 0) {
    address.host = name.data();
  }
  return "http://" + address.text();
}

/// From every program that is judged. The contest's own folder may hold the roster and solutions.
void hide_folders(ServiceSettings& settings, const DataFolder& data,
                  const std::optional<ContestPlan>& plan) {
  std::vector<fs::path>& hidden = settings.context.hidden;
  hidden.push_back(data.path());
  if (!settings.problems.empty()) hidden.push_back(settings.problems);
  if (!plan) return;
  hidden.push_back(real_path(plan->assignment.file).parent_path());
  for (const classroom::Exercise& exercise : plan->assignment.exercises)
    std::ranges::copy(folders_of(exercise.problem), std::back_inserter(hidden));
}

void log_judge_error(const SubmissionRecord& record, const SubmissionRepository& repository,
                     const Log& log) {
  if (record.verdict != Verdict::kJE) return;
  const Json result = Json::parse(repository.result_of(record), nullptr, false);
  const Json::json_pointer place(record.kind == JobKind::kGrade ? "/submissions/0/message"
                                                                : "/message");
  log(fmt::format("judge error: submission {}: {}", record.job_id.submission,
                  result.contains(place) ? abbreviate(compact_json(result.at(place)), 500) : ""));
}

}  // namespace

void serve(ServiceSettings settings, const language::Languages& languages,
           const std::function<void(const std::string& url)>& on_ready) {
  check_settings(settings);
  std::optional<ContestPlan> plan;
  if (!settings.contest.empty()) plan = load_contest_plan(settings.contest);
  std::optional<classroom::Roster> roster;
  if (!settings.roster.empty()) roster = classroom::load_roster(settings.roster);
  // Before the rest, because it must outlive the replies that others hold.
  http::Server server(settings.listen, settings.connections);
  DataFolder data(settings.data);
  data.take_over();
  const std::string url = url_of(server.address());
  if (roster)
    hand_out_tokens(data, *roster, settings.public_url.empty() ? url : settings.public_url,
                    settings.log);
  const Tokens tokens(data.database());
  if (!tokens.are_required() && http::owner_of_socket(server.address()) != geteuid()) {
    throw InputError(fmt::format(
        "this kernel does not tell which user a connection comes from, so the server needs tokens; "
        "make the first with \"judge token add NAME --role admin --data {}\"",
        settings.data.string()));
  }
  hide_folders(settings, data, plan);
  BlobStore blobs(data.files(), data.scratch());
  upgrade_first_release(data.database(), blobs, languages, settings.context, settings.log);
  ProblemRepository problems(data.database(), blobs);
  Revisions revisions(data.database(), blobs);
  const std::unique_ptr<Dispatcher> dispatcher =
      settings.nats.empty() ? local_dispatcher(settings, languages, blobs, revisions)
                            : nats_dispatcher(settings, languages, url, revisions);
  const std::unique_ptr<Contest> contest =
      plan ? std::make_unique<Contest>(data.database(), std::move(*plan)) : nullptr;
  ProblemWatcher watcher(settings, languages, problems, contest.get());
  if (contest) log_contest(*contest->state(), settings.log);
  log_unreleased_results(data.database(), settings.log);

  if (settings.nats.empty()) SubmissionRepository(data.database()).mark_all_as_queued();
  Metrics metrics;
  SubmissionService service(data.database(), metrics,
                            {settings.queue_limit, contest ? kMostWaitingInContest : SIZE_MAX},
                            *dispatcher);
  service.on_finished([&](const SubmissionRecord& record) {
    log_judge_error(record, service.repository(), settings.log);
  });
  IcpcFeeds feeds;
  const Application app{settings,       languages,     service,     problems,        metrics,
                        tokens,         blobs,         *dispatcher, data.database(), revisions,
                        data.scratch(), contest.get(), feeds};
  judge0::start_callbacks(app);
  const std::jthread ticker = call_every(kWatcherTick, [&] { service.tick(); });
  const std::jthread reloader = call_every(kProblemCheckInterval, [&] { watcher.refresh(); });
  const std::jthread feeder =
      contest ? call_every(kFeedInterval, [&] { feeds.send_changes(); }) : std::jthread();

  const int stop = ask_before_interrupting();
  const std::unique_ptr<http::Server, void (*)(http::Server*)> running(
      &server, [](http::Server* started) { started->stop(); });
  server.start(router_for(app));
  on_ready(url);
  dispatcher->run(service, stop);
}

}  // namespace judge::server
