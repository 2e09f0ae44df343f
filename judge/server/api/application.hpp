#pragma once

#include <functional>

#include "server/api/desk.hpp"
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
  /// Whether this machine has its tools. With workers elsewhere that is unknown, and taken as true.
  std::function<bool(const Language&)> is_available;
  /// How many jobs can be judged at once; with workers elsewhere, as far as the queue knows.
  std::function<std::size_t()> capacity;
  /// Why no job can be handed out just now; empty if all is well.
  std::function<std::string()> queue_trouble;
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
