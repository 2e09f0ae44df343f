#pragma once

#include <functional>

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

/// Adds routes whose handlers take the app too.
struct RouteAdder {
  using Handler = std::function<std::optional<http::Response>(const Application&, const Call&)>;

  void operator()(std::string method, std::string path, Permission permission, Handler handler,
                  BodyKind body = BodyKind::kOrdinary) const {
    routes.push_back({std::move(method), std::move(path), permission,
                      std::bind_front(std::move(handler), std::cref(app)), body});
  }

  Routes& routes;
  const Application& app;
};

void add_problem_routes(Routes& routes, const Application& app);
void add_submission_routes(Routes& routes, const Application& app);
void add_worker_routes(Routes& routes, const Application& app);
void add_system_routes(Routes& routes, const Application& app);
void add_judge0_routes(Routes& routes, const Application& app);
void add_page_routes(Routes& routes);

}  // namespace judge::server
