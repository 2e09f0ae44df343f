#include "server/api/serve.hpp"

#include <unistd.h>

#include <array>

#include <fmt/core.h>

#include "base/interrupt.hpp"
#include "base/ticker.hpp"
#include "server/api/judge0_api.hpp"
#include "server/api/publish.hpp"
#include "server/http/socket_owner.hpp"
#include "server/storage/data_folder.hpp"
#include "server/storage/first_release.hpp"

namespace judge::server {
namespace {

constexpr std::chrono::seconds kWatcherTick{2};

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
  // First, because it must outlive the replies that others hold.
  http::Server server(settings.listen, settings.connections);
  DataFolder data(settings.data);
  data.take_over();
  const Tokens tokens(data.database());
  if (!tokens.are_required() && http::owner_of_socket(server.address()) != geteuid()) {
    throw InputError(fmt::format(
        "this kernel does not tell which user a connection comes from, so the server needs tokens; "
        "make the first with \"judge token add NAME --role admin --data {}\"",
        settings.data.string()));
  }
  settings.context.hidden.push_back(data.path());
  if (!settings.problems.empty()) settings.context.hidden.push_back(settings.problems);
  BlobStore blobs(data.files(), data.scratch());
  upgrade_first_release(data.database(), blobs, languages, settings.context, settings.log);
  ProblemRepository problems(data.database(), blobs);
  const std::string url = url_of(server.address());
  const std::unique_ptr<Dispatcher> dispatcher = settings.nats.empty()
                                                     ? local_dispatcher(settings, languages, blobs)
                                                     : nats_dispatcher(settings, url);
  if (!settings.problems.empty()) {
    evaluate::Context context(languages, settings.context);
    publish_folder(settings.problems, context, problems, settings.log);
  }

  if (settings.nats.empty()) SubmissionRepository(data.database()).mark_all_as_queued();
  Metrics metrics;
  SubmissionService service(data.database(), metrics, settings.queue_limit,
                            [&](const JobId& job_id) { dispatcher->enqueue(job_id); });
  service.on_finished([&](const SubmissionRecord& record) {
    log_judge_error(record, service.repository(), settings.log);
  });
  const Application app{settings, languages, service, problems,
                        metrics,  tokens,    blobs,   *dispatcher};
  judge0::start_callbacks(app);
  const std::jthread ticker = call_every(kWatcherTick, [&] { service.tick(); });

  const int stop = ask_before_interrupting();
  const std::unique_ptr<http::Server, void (*)(http::Server*)> running(
      &server, [](http::Server* started) { started->stop(); });
  server.start(router_for(app, data.scratch()));
  on_ready(url);
  dispatcher->run(service, stop);
}

}  // namespace judge::server
