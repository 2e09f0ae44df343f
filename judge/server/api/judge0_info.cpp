#include "server/api/judge0_info.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <thread>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "server/api/callbacks.hpp"
#include "server/api/judge0_records.hpp"
#include "server/judge0/language_ids.hpp"
#include "server/judge0/request.hpp"
#include "server/judge0/unzip.hpp"

namespace judge::server::judge0 {
namespace {

using Info = nlohmann::ordered_json;

bool is_offered(const LanguageId& id, const Application& app) {
  const language::Language* language = id.find_in(app.languages);
  return language != nullptr && app.dispatcher.is_available(*language);
}

Info languages_info(const Application& app, bool wants_all) {
  Info list = Info::array();
  for (const LanguageId& id : language_ids()) {
    Info entry{{"id", id.id}, {"name", id.name}};
    const bool is_archived = !is_offered(id, app);
    if (wants_all) entry["is_archived"] = is_archived;
    if (wants_all || !is_archived) list.push_back(std::move(entry));
  }
  return list;
}

http::Response language_info(const Call& call, const Application& app) {
  const LanguageId* id = find_language_id(leading_integer(call.operands[0]));
  if (id == nullptr) return not_found();
  const bool has_commands = id->id != kPlainText && id->id != kExecutable && id->id != kMultiFile;
  const language::Language* language = has_commands ? id->find_in(app.languages) : nullptr;
  const bool compiles = language != nullptr && is_compiled(*language);
  return json_response(
      {{"id", id->id},
       {"name", id->name},
       {"is_archived", !is_offered(*id, app)},
       {"source_file", id->source_file != nullptr ? Info(id->source_file) : Info()},
       {"compile_cmd", compiles ? Info(join(language->compile, " ")) : Info()},
       {"run_cmd", language != nullptr ? Info(join(language->run, " ")) : Info()}});
}

Info statuses_info() {
  Info list = Info::array();
  for (int id = 1; id <= static_cast<int>(StatusId::kExecFormatError); ++id)
    list.push_back(describe_status(static_cast<StatusId>(id)));
  return list;
}

Info config_info(const ServiceSettings& settings) {
  Info config{{"maintenance_mode", false},
              {"enable_wait_result", true},
              {"enable_compiler_options", true},
              {"allowed_languages_for_compile_options", Info::array()},
              {"enable_command_line_arguments", true},
              {"enable_submission_delete", true},
              {"enable_callbacks", !settings.callback_hosts.empty()},
              {"callbacks_max_tries", Callbacks::kTries},
              {"callbacks_timeout", std::chrono::duration<double>(Callbacks::kTimeout).count()},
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
      return number.kind == NumberAttribute::Kind::kSeconds ? Info(value)
                                                            : Info(static_cast<long>(value));
    };
    config[number.name] = shown(defaults.*number.member);
    config[fmt::format("max_{}", number.name)] = shown(number.most);
  }
  for (const auto& flag : kFlagAttributes) config[flag.name] = defaults.*flag.member;
  return config;
}

/// Not the processor's model or its known flaws, which would help someone to attack it.
Info system_info() {
  utsname system{};
  uname(&system);
  return {{"Architecture", std::string(system.machine)},
          {"CPU(s)", std::to_string(std::thread::hardware_concurrency())}};
}

Info workers_info(const Application& app) {
  const SubmissionService::Load load = app.service.load();
  const std::size_t available = std::max(app.dispatcher.capacity(), load.running);
  return Info::array({{{"queue", kRelease},
                       {"size", load.queued},
                       {"available", available},
                       {"idle", available - load.running},
                       {"working", load.running},
                       {"paused", 0},
                       {"failed", 0}}});
}

}  // namespace

void add_info_routes(Routes& routes, const Application& app) {
  const auto add_json = [&](const char* path, const std::function<Info()>& make) {
    routes.push_back({"GET", path, Permission::kAnyToken,
                      [make](const Call&) { return json_response(make()); }});
  };
  const auto add_text = [&](const char* method, const char* path, Permission permission,
                            const std::string& text) {
    routes.push_back({method, path, permission, [text](const Call&) {
                        return http::Response{200, "text/plain; charset=utf-8", text};
                      }});
  };
  const std::string server = "judge " + app.settings.version;
  add_json("/languages", [&app] { return languages_info(app, false); });
  add_json("/languages/all", [&app] { return languages_info(app, true); });
  routes.push_back({"GET", "/languages/{id}", Permission::kAnyToken,
                    [&app](const Call& call) { return language_info(call, app); }});
  add_json("/statuses", statuses_info);
  add_json("/config_info", [&app] { return config_info(app.settings); });
  add_json("/system_info", system_info);
  add_json("/workers", [&app] { return workers_info(app); });
  add_json("/about", [server]() -> Info {
    return {{"version", kRelease},
            {"homepage", ""},
            {"source_code", ""},
            {"maintainer", ""},
            {"server", server}};
  });
  add_text("GET", "/version", Permission::kAnyToken, kRelease);
  add_text("GET", "/isolate", Permission::kAnyToken, server + " has a sandbox of its own\n");
  add_text("POST", "/authenticate", Permission::kAnyToken, "");
  add_text("POST", "/authorize", Permission::kAdmin, "");
}

}  // namespace judge::server::judge0
