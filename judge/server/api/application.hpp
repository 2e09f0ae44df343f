#pragma once

#include <functional>

#include "server/api/desk.hpp"
#include "server/api/dispatcher.hpp"
#include "server/api/route.hpp"
#include "server/api/settings.hpp"
#include "server/storage/catalogue.hpp"
#include "server/storage/tokens.hpp"

namespace judge {

/// What the routes work with. All of it outlives them.
struct Application {
  const ServiceSettings& settings;
  const Languages& languages;
  Desk& desk;
  Catalogue& catalogue;
  Metrics& metrics;
  const Tokens& tokens;
  Vault& vault;
  Dispatcher& dispatcher;

  /// Throws a Refusal with 404 if there is none.
  [[nodiscard]] Catalogue::Entry problem(const std::string& id) const;
};

/// Adds routes whose handlers take the app too.
struct RouteAdder {
  using Handler = std::function<std::optional<http::Response>(const Application&, const Call&)>;

  void operator()(std::string method, std::string path, Access access, Handler handler,
                  BodyKind body = BodyKind::kOrdinary) const {
    routes.push_back({std::move(method), std::move(path), access,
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

}  // namespace judge
