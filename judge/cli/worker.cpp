#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "server/http/url.hpp"
#include "server/queue/remote_worker.hpp"

namespace judge::cli {
namespace {

ExitCode run_worker_command(const Arguments& arguments) {
  server::WorkerSettings settings{.nats_token = environment_variable("JUDGE_NATS_TOKEN"),
                                  .token = std::string(trim(environment_variable("JUDGE_TOKEN"))),
                                  .context = context_options(arguments),
                                  .log = print_note};
  read_option(arguments, "nats", parse_not_empty, settings.nats);
  settings.server = arguments.value("server").value_or("");
  if (arguments.has("server"))
    with_place("--server", [&] { return server::http::parse_url(settings.server); });
  if (settings.nats.empty())
    throw InputError("say where the queue is: --nats URL, as given to \"judge serve\"");
  // Whoever can write to NATS could else have the token sent to them.
  if (!settings.token.empty() && settings.server.empty())
    throw InputError("JUDGE_TOKEN is sent only to a server that you name; add --server URL");
  const language::Languages languages(config_folder());
  server::run_worker(settings, languages, ask_before_interrupting());
  return kSuccess;
}

}  // namespace

Command worker_command() {
  return {"worker",
          "",
          0,
          0,
          "Judge for a server, from its queue in NATS",
          "  judge worker --nats nats://127.0.0.1:4222\n"
          "  JUDGE_TOKEN=... judge worker --nats nats://queue:4222 --server http://server:2358\n",
          with_daemon_options(
              {{"nats", "URL", "the NATS that the server uses"},
               {"server", "URL", "where the server is (default: the address that it listens on)"}}),
          run_worker_command};
}

}  // namespace judge::cli
