#include "server/api/serve.hpp"

#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "cli/server_options.hpp"
#include "report/json.hpp"

namespace judge::cli {
namespace {

constexpr std::size_t kLargestServiceCount = 10'000'000;
constexpr Bytes kLargestBodyLimit = 128 * kMiB;

std::size_t parse_service_count(std::string_view text) {
  return parse_whole_number(text, 1, kLargestServiceCount);
}

Bytes parse_body_limit(std::string_view text) {
  if (parse_size(text) > kLargestBodyLimit)
    throw InputError("it can be at most " + format_size(kLargestBodyLimit));
  return parse_size(text);
}

std::chrono::milliseconds parse_service_wait(std::string_view text) {
  if (parse_duration(text) < std::chrono::seconds(1)) throw InputError("it must be at least 1 s");
  return std::chrono::ceil<std::chrono::milliseconds>(parse_duration(text));
}

server::ServiceSettings service_settings(const Arguments& arguments) {
  server::ServiceSettings settings{.nats_token = environment_variable("JUDGE_NATS_TOKEN"),
                                   .context = context_options(arguments),
                                   .version = JUDGE_VERSION,
                                   .log = print_note};
  const auto parse_listen = [&](const std::string& text) {
    return server::http::parse_address(text, settings.listen.port);
  };
  read_option(arguments, "listen", parse_listen, settings.listen);
  read_option(arguments, "data", parse_not_empty, settings.data);
  read_option(arguments, "problems", parse_not_empty, settings.problems);
  read_option(arguments, "contest", parse_not_empty, settings.contest);
  read_option(arguments, "roster", parse_not_empty, settings.roster);
  read_option(arguments, "url", parse_public_url, settings.public_url);
  read_option(arguments, "run-limit", parse_service_count, settings.run_limit);
  if (arguments.has("url") && settings.roster.empty())
    throw InputError("--url is for the links of --roster; give that too");
  read_option(arguments, "nats", parse_not_empty, settings.nats);
  read_option(arguments, "ack-wait", parse_service_wait, settings.ack_wait);
  read_option(arguments, "body-limit", parse_body_limit, settings.body_limit);
  read_option(arguments, "upload-limit", parse_size, settings.upload_limit);
  read_option(arguments, "queue-limit", parse_service_count, settings.queue_limit);
  read_option(arguments, "rate-limit", parse_service_count, settings.rate_limit);
  read_option(arguments, "connection-limit", parse_service_count, settings.connections.connections);
  read_option(arguments, "client-wait", parse_service_wait, settings.connections.timeout);
  if (arguments.has("ack-wait") && settings.nats.empty())
    throw InputError("--ack-wait goes only with --nats");
  settings.callback_hosts = arguments.values("allow-callback");
  for (const std::string& host : settings.callback_hosts)
    with_place("--allow-callback", [&] { return server::http::parse_address(host, 0); });
  return settings;
}

ExitCode run_serve(const Arguments& arguments) {
  const language::Languages languages(config_folder());
  server::serve(service_settings(arguments), languages, [&](const std::string& url) {
    if (arguments.has("json")) print(report::json_document({{"url", url}}));
    print_note("listening on " + url);
  });
  return kSuccess;
}

}  // namespace

Command serve_command() {
  const server::ServiceSettings usual;
  const auto by_default = [](std::string_view help, const auto& value) {
    return fmt::format("{} (default: {})", help, value);
  };
  return {
      "serve",
      "",
      0,
      0,
      "Grade over HTTP, with a web page, an API and Judge0's API",
      "  judge serve --problems testdata\n"
      "  judge serve --listen 0.0.0.0:2358 --data /srv/judge --problems /srv/problems\n"
      "  judge serve --contest exam.yaml --roster class.csv --listen 0.0.0.0:2358\n"
      "  judge serve --nats nats://127.0.0.1:4222\n",
      with_daemon_options(
          {{"listen", "HOST:PORT",
            by_default("any but loopback needs tokens", usual.listen.text())},
           data_option(),
           {"problems", "DIR", "serve each problem in this folder, besides the uploaded ones"},
           {"contest", "FILE", "run this assignment as a contest or an exam"},
           {"roster", "FILE", "make a token and a sign-in link for each student of this CSV"},
           {"url", "URL",
            "where students reach the server, for those links (default: its own address)"},
           {"nats", "URL", "leave the judging to \"judge worker\" processes, through this NATS"},
           {"ack-wait", "TIME",
            by_default("how long a lost worker keeps its job", format_duration(usual.ack_wait))},
           {"allow-callback", "HOST[:PORT]", "let Judge0's callbacks go there; may be repeated"},
           {"body-limit", "SIZE", by_default("of a request", format_size(usual.body_limit))},
           {"upload-limit", "SIZE", by_default("of a problem", format_size(usual.upload_limit))},
           {"queue-limit", "N", by_default("unfinished submissions", usual.queue_limit)},
           {"rate-limit", "N", by_default("requests a second from one caller", usual.rate_limit)},
           {"run-limit", "N",
            by_default("runs a minute from one caller, without submitting", usual.run_limit)},
           {"connection-limit", "N", by_default("open connections", usual.connections.connections)},
           {"client-wait", "TIME",
            by_default("how long a slow client is waited for",
                       format_duration(usual.connections.timeout))},
           {"json", "", "print the server's URL as JSON once it answers"}}),
      run_serve};
}

}  // namespace judge::cli
