#pragma once

#include "server/api/dispatcher.hpp"
#include "server/api/icpc_feeds.hpp"
#include "server/api/route.hpp"
#include "server/api/settings.hpp"
#include "server/api/submission_service.hpp"
#include "server/contest/contest.hpp"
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
  Database& database;
  Revisions& revisions;
  fs::path scratch;
  Contest* contest;  // null unless the server runs one
  IcpcFeeds& feeds;
};

[[nodiscard]] Routes problem_routes();
[[nodiscard]] Routes submission_routes();
[[nodiscard]] Routes trial_routes();
[[nodiscard]] Routes rejudging_routes();
[[nodiscard]] Routes contest_routes();
[[nodiscard]] Routes icpc_routes();
[[nodiscard]] Routes worker_routes();
[[nodiscard]] Routes system_routes();
[[nodiscard]] Routes page_routes();

/// Decides from a request's head whether it may go on, and to which route: by its origin, its token
/// and its sender's rate. So nobody who will be refused gets to send a body.
[[nodiscard]] http::Server::Hooks router_for(const Application& app);

}  // namespace judge::server
