#include "support/service.hpp"

#include <csignal>

#include "base/error.hpp"

namespace judge::test {
namespace {

constexpr std::chrono::minutes kAnswerTimeout{2};

}  // namespace

nlohmann::json Answer::json() const {
  nlohmann::json document = nlohmann::json::parse(body, nullptr, false);
  if (document.is_discarded()) throw JudgeError(std::to_string(status) + " with no JSON: " + body);
  return document;
}

Daemon::Daemon(const CommandLine& line, const Words& arguments, const std::string& ready)
    : process_(line.start(arguments)) {
  await_log(ready);
}

void Daemon::await_log(const std::string& text) const {
  const auto has_said_it = [&] { return log().find(text) != std::string::npos; };
  for (int minute = 0; minute < kAnswerTimeout.count(); ++minute) {
    if (eventually([&] { return has_said_it() || !is_running(process_.id()); })) break;
  }
  if (!has_said_it()) throw JudgeError("the log never said \"" + text + "\":\n" + log());
}

std::uint16_t Daemon::port_after(const std::string& text) const {
  const std::string whole = log();
  return static_cast<std::uint16_t>(std::stoi(whole.substr(whole.find(text) + text.size())));
}

Finished Daemon::stop(int signal) {
  kill(process_.id(), signal);
  return process_.wait();
}

TestServer::TestServer() {
  fs::create_directory(line.files / "problems");
}

void TestServer::start(const Words& options) {
  Words arguments{"serve",      "--listen", "127.0.0.1:" + std::to_string(port_), "--data", "data",
                  "--problems", "problems"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  daemon_ = std::make_unique<Daemon>(line, arguments, "listening on");
  port_ = daemon_->port_after("listening on http://127.0.0.1:");
}

Finished TestServer::stop(int signal) {
  return std::exchange(daemon_, nullptr)->stop(signal);
}

std::string TestServer::add_token(const std::string& name, const std::string& role) const {
  return line.run({"token", "add", name, "--role", role, "--data", "data", "--json"})
      .at("/tokens/0/token");
}

std::string TestServer::url() const {
  return "http://127.0.0.1:" + std::to_string(port_);
}

Answer TestServer::send(server::http::ClientRequest request) const {
  if (!token.empty() && !request.headers.contains("X-Auth-Token"))
    request.headers.try_emplace("Authorization", "Bearer " + token);
  Answer answer{server::http::Client(server::http::parse_url(url()), kAnswerTimeout).send(request)};
  if (inspect) inspect(request, answer);
  return answer;
}

Answer TestServer::get(const std::string& target) const {
  return send({.target = target});
}

Answer TestServer::post(const std::string& target, const nlohmann::json& body) const {
  return send({"POST", target, {{"Content-Type", "application/json"}}, body.dump()});
}

std::string TestServer::submit(const std::string& problem, const std::string& file_name,
                               const std::string& source) const {
  const Answer answer =
      post("/v1/submissions", {{"problem", problem}, {"file_name", file_name}, {"source", source}});
  if (answer.status != 201) throw JudgeError("the submission was refused: " + answer.body);
  return answer.json().at("id");
}

nlohmann::json TestServer::await(const std::string& id) const {
  for (int minute = 0; minute < kAnswerTimeout.count(); ++minute) {
    nlohmann::json submission = get("/v1/submissions/" + id + "?wait=true").json();
    if (submission.at("status") == "finished") return submission;
  }
  throw JudgeError(id + " did not finish:\n" + daemon_->log());
}

}  // namespace judge::test
