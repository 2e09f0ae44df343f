
#include <sys/utsname.h>

#include <algorithm>
#include <thread>

#include <fmt/core.h>

#include "base/text.hpp"
#include "server/api/judge0_api.hpp"
#include "server/judge0/language_ids.hpp"
#include "server/judge0/request.hpp"
#include "server/judge0/unzip.hpp"

namespace judge::server::judge0 {
namespace {

bool is_offered(const LanguageId& id, const Application& app) {
  const language::Language* language = id.find_in(app.languages);
  return language != nullptr && app.dispatcher.is_available(*language);
}

Json languages_info(const Application& app, bool wants_all) {
  Json list = Json::array();
  for (const LanguageId& id : language_ids()) {
    Json entry{{"id", id.id}, {"name", id.name}};
    const bool is_archived = !is_offered(id, app);
    if (wants_all) entry["is_archived"] = is_archived;
    if (wants_all || !is_archived) list.push_back(std::move(entry));
  }
  return list;
}

http::Response language_info(const Call& call) {
  const LanguageId* id = find_language_id(leading_integer(call.operands[0]));
  if (id == nullptr) return not_found();
  const bool has_commands = id->id != kPlainText && id->id != kExecutable && id->id != kMultiFile;
  const language::Language* language = has_commands ? id->find_in(call.app.languages) : nullptr;
  const bool compiles = language != nullptr && is_compiled(*language);
  return json_response(
      {{"id", id->id},
       {"name", id->name},
       {"is_archived", !is_offered(*id, call.app)},
       {"source_file", id->source_file != nullptr ? Json(id->source_file) : Json()},
       {"compile_cmd", compiles ? Json(join(language->compile, " ")) : Json()},
       {"run_cmd", language != nullptr ? Json(join(language->run, " ")) : Json()}});
}

Json statuses_info() {
  Json list = Json::array();
  for (int id = 1; id <= static_cast<int>(StatusId::kExecFormatError); ++id)
    list.push_back(describe_status(static_cast<StatusId>(id)));
  return list;
}

Json config_info(const ServiceSettings& settings) {
  Json config{{"maintenance_mode", false},
              {"enable_wait_result", true},
              {"enable_compiler_options", true},
              {"allowed_languages_for_compile_options", Json::array()},
              {"enable_command_line_arguments", true},
              {"enable_submission_delete", true},
              {"enable_callbacks", !settings.callback_hosts.empty()},
              {"callbacks_max_tries", kCallbackTries},
              {"callbacks_timeout", std::chrono::duration<double>(kCallbackTimeout).count()},
              {"enable_additional_files", true},
              {"max_queue_size", settings.queue_limit},
              {"max_extract_size", kMostUnzipped / kKiB},
              {"enable_batched_submissions", true},
              {"max_submission_batch_size", kLargestBatch},
              {"submission_cache_duration", 0.0},
              {"use_docs_as_homepage", false},
              {"allow_enable_per_process_and_thread_time_limit", true},
              {"allow_enable_per_process_and_thread_memory_limit", true},
              {"allow_enable_network", false}};
  const Payload defaults;
  for (const auto& number : kNumberAttributes) {
    const auto shown = [&](double value) {
      return number.kind == NumberAttribute::Kind::kSeconds ? Json(value)
                                                            : Json(static_cast<long>(value));
    };
    config[number.name] = shown(defaults.*number.member);
    config[fmt::format("max_{}", number.name)] = shown(number.most);
  }
  for (const auto& flag : kFlagAttributes) config[flag.name] = defaults.*flag.member;
  return config;
}

/// Not the processor's model or its known flaws, which would help someone to attack it.
Json system_info() {
  utsname system{};
  uname(&system);
  return {{"Architecture", std::string(system.machine)},
          {"CPU(s)", std::to_string(std::thread::hardware_concurrency())}};
}

Json workers_info(const Application& app) {
  const SubmissionService::Load load = app.service.load();
  const std::size_t available = std::max(app.dispatcher.capacity(), load.running);
  return Json::array({{{"queue", kRelease},
                       {"size", load.queued},
                       {"available", available},
                       {"idle", available - load.running},
                       {"working", load.running},
                       {"paused", 0},
                       {"failed", 0}}});
}

Route json_route(const char* path, const std::function<Json()>& make) {
  return {"GET", path, Permission::kAnyToken,
          [make](const Call&) { return json_response(make()); }};
}

Route text_route(const char* method, const char* path, Permission permission,
                 const std::string& text) {
  http::Response response{200, "text/plain; charset=utf-8", text};
  return {method, path, permission, [response](const Call&) { return response; }};
}

}  // namespace

Routes info_routes(const Application& app) {
  const std::string server = "judge " + app.settings.version;
  Json about{{"version", kRelease},
             {"homepage", ""},
             {"source_code", ""},
             {"maintainer", ""},
             {"server", server}};
  return {
      json_route("/languages", [&app] { return languages_info(app, false); }),
      json_route("/languages/all", [&app] { return languages_info(app, true); }),
      {"GET", "/languages/{id}", Permission::kAnyToken, language_info},
      json_route("/statuses", statuses_info),
      json_route("/config_info", [&app] { return config_info(app.settings); }),
      json_route("/system_info", system_info),
      json_route("/workers", [&app] { return workers_info(app); }),
      json_route("/about", [about] { return about; }),
      text_route("GET", "/version", Permission::kAnyToken, kRelease),
      text_route("GET", "/isolate", Permission::kAnyToken, server + " has a sandbox of its own\n"),
      text_route("POST", "/authenticate", Permission::kAnyToken, ""),
      text_route("POST", "/authorize", Permission::kAdmin, "")};
}

}  // namespace judge::server::judge0
