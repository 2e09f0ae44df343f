#pragma once

#include "server/api/dispatcher.hpp"
#include "server/api/route.hpp"
#include "server/api/settings.hpp"
#include "server/api/submission_service.hpp"
#include "server/storage/problem_repository.hpp"
#include "server/storage/tokens.hpp"

namespace judge::server {

/// What the routes work with. All of it outlives them.
struct Application {
  const ServiceSettings& settings;
  const language::Languages& languages;
  SubmissionService& service;
  ProblemRepository& problems;
  Metrics& metrics;
  const Tokens& tokens;
  BlobStore& blobs;
  Dispatcher& dispatcher;

  /// Throws an HttpError with 404 if there is none.
  [[nodiscard]] ProblemRepository::Entry problem(const std::string& id) const;
};

[[nodiscard]] Routes problem_routes();
[[nodiscard]] Routes submission_routes();
[[nodiscard]] Routes worker_routes();
[[nodiscard]] Routes system_routes();
[[nodiscard]] Routes page_routes();

/// Decides from a request's head whether it may go on, and to which route: by its origin, its token
/// and its sender's rate. So nobody who will be refused gets to send a body.
[[nodiscard]] http::Server::Hooks router_for(const Application& app, const fs::path& scratch);

}  // namespace judge::server
