#include <semaphore>

#include <fmt/core.h>

#include "base/archive.hpp"
#include "base/escape.hpp"
#include "server/api/application.hpp"
#include "server/api/publish.hpp"
#include "statement/statement.hpp"

namespace judge::server {
namespace {

constexpr std::size_t kLongestProblemId = 100;
/// Each keeps a handler thread while it waits for its turn.
constexpr std::ptrdiff_t kMostUploadsAtOnce = 8;

Answer list_problems(const Call& call) {
  const std::size_t size = page_size(call.request);
  const std::optional<std::string> cursor = call.request.parameter("cursor");
  Json page{{"problems", Json::array()}, {"next", nullptr}};
  for (const ProblemRepository::Entry& problem : call.app.problems.all()) {
    if ((cursor && !natural_less(*cursor, problem->id)) || call.hides_problem(problem->id))
      continue;
    if (page["problems"].size() == size) {
      page["next"] = page["problems"].back()["id"];
      break;
    }
    page["problems"].push_back(Json::parse(problem->summary));
  }
  return json_response(page);
}

Answer show_problem(const Call& call) {
  return json_text_response(call.problem(call.operands[0])->description);
}

Answer show_statement_file(const Call& call) {
  const ProblemRepository::Entry problem = call.problem(call.operands[0]);
  const auto file = problem->public_files.find(call.operands[1]);
  const auto path =
      file == problem->public_files.end() ? std::nullopt : call.app.blobs.find(file->second);
  if (!path) {
    throw HttpError(404, "no-such-file",
                    fmt::format("the statement has no file {}", quote(call.operands[1])));
  }
  return http::Response{.content_type = statement::media_type_of(file->first), .file = *path};
}

void refuse_if_from_folder(const ProblemRepository::Entry& problem) {
  if (!problem || problem->is_uploaded) return;
  throw HttpError(
      409, "from-folder",
      fmt::format("{} comes from the server's own files; change it there, or use another id",
                  quote(problem->id)));
}

void check_problem_id(const std::string& id) {
  if (id.size() > kLongestProblemId || id.starts_with('.') || percent_encode(id) != id) {
    throw InputError(fmt::format(
        "{} cannot be an id; use up to {} letters, digits, dots, hyphens and underscores, with no "
        "dot first",
        quote(id), kLongestProblemId));
  }
}

/// Named after the id, which a problem that states no name takes as its own.
fs::path place_upload(const Call& call) {
  const fs::path upload = call.spool->path() / Call::kUploadName;
  if (fs::is_empty(upload) || call.request.media_type().starts_with("multipart/")) {
    throw InputError(
        "send the archive itself as the body, as \"curl --upload-file problem.zip\" does");
  }
  fs::path path = call.spool->path() / "as" / call.operands[0];
  if (!is_archive(upload)) path /= "judge.yaml";
  fs::create_directories(path.parent_path());
  fs::rename(upload, path);
  return path;
}

Answer upload_problem(const Call& call) {
  const std::string& id = call.operands[0];
  check_problem_id(id);
  refuse_if_from_folder(call.app.problems.find(id));
  const fs::path path = place_upload(call);
  static std::counting_semaphore<kMostUploadsAtOnce> places(kMostUploadsAtOnce);
  static std::mutex one_at_a_time;
  if (!places.try_acquire())
    throw HttpError(503, "overloaded", "the server has too many uploads; try again shortly");
  const std::shared_ptr<void> place(nullptr, [](void*) { places.release(); });
  const std::scoped_lock turn(one_at_a_time);

  const auto as_sent = [&](std::string_view text) {
    return replace_all(text, (call.spool->path() / "as/").native(), "");
  };
  const bool is_new = !call.app.problems.find(id);
  Json warnings = Json::array();
  evaluate::Context context(call.app.languages, call.app.settings.context);
  try {
    for (const std::string& warning :
         publish_problem(path, {.id = id, .is_uploaded = true}, context, call.app.problems)) {
      warnings.push_back(as_sent(warning));
    }
  } catch (const InputError& error) {
    throw HttpError(422, "bad-problem", as_sent(error.what()));
  } catch (const std::runtime_error& error) {
    // Such as a full disk or a missing compiler, which an administrator may know of.
    throw HttpError(500, "judge-error", as_sent(error.what()));
  }
  call.app.settings.log(fmt::format("{} uploaded the problem {}", call.user.name, id));
  return json_response(
      {{"problem", Json::parse(call.problem(id)->summary)}, {"warnings", std::move(warnings)}},
      is_new ? 201 : 200);
}

Answer remove_problem(const Call& call) {
  refuse_if_from_folder(call.problem(call.operands[0]));
  call.app.problems.remove(call.operands[0]);
  call.app.settings.log(fmt::format("{} removed the problem {}", call.user.name, call.operands[0]));
  return http::Response{204};
}

}  // namespace

Routes problem_routes() {
  return {
      {"GET", "/v1/problems", Permission::kSubmitter, list_problems},
      {"GET", "/v1/problems/{problem}", Permission::kSubmitter, show_problem},
      {"GET", "/v1/problems/{problem}/files/{name}", Permission::kSubmitter, show_statement_file},
      {"PUT", "/v1/problems/{problem}", Permission::kAdmin, upload_problem, BodyKind::kUpload},
      {"DELETE", "/v1/problems/{problem}", Permission::kAdmin, remove_problem}};
}

}  // namespace judge::server
