#pragma once

#include "server/api/application.hpp"
#include "server/api/rate_limiter.hpp"
#include "server/http/server.hpp"

namespace judge::server {

/// Decides from a request's head whether it may go on, and where: by its origin, its token, its
/// sender's rate and its route. So nobody who will be refused gets to send a body.
class Router {
 public:
  Router(Routes routes, const Application& app, fs::path scratch);

  /// For one thread.
  [[nodiscard]] http::Admission admit(const http::Request& request);
  void before_sending(http::Response& response) const;

 private:
  struct Match {
    const Route* route = nullptr;
    std::vector<std::string> operands;
    std::vector<std::string> other_methods;
  };

  [[nodiscard]] http::Admission check(const http::Request& request);
  [[nodiscard]] Match match(const http::Request& request) const;
  [[nodiscard]] http::Admission admission_for(const Route& route, Call call) const;
  [[nodiscard]] http::Response failure(const http::Request& request,
                                       const std::exception& error) const;

  Routes routes_;
  std::vector<std::vector<std::string>> paths_;  // of the routes, in steps
  const Application& app_;
  fs::path scratch_;
  RateLimiter rates_;
};

}  // namespace judge::server
