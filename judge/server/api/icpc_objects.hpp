#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/api/application.hpp"

namespace judge::server {

/// The objects of the ICPC's Contest API, version 2023-06, that one user may see at one moment.
class IcpcObjects {
 public:
  /// The endpoints that are lists, each after those that it refers to.
  [[nodiscard]] static const std::vector<std::string>& collections();

  IcpcObjects(const Application& app, std::shared_ptr<const ContestState> state, User user,
              Timestamp now)
      : app_(app), state_(std::move(state)), user_(std::move(user)), now_(now) {}

  [[nodiscard]] Json contest() const;
  [[nodiscard]] Json state() const;
  [[nodiscard]] Json access() const;
  [[nodiscard]] Json account() const;
  /// As JSON text. The user must be allowed to see it.
  [[nodiscard]] std::string scoreboard() const;

  /// Of submissions and judgements, only those whose entries have changed since `after`.
  [[nodiscard]] Json collection(const std::string& type, std::int64_t after = -1) const;
  [[nodiscard]] std::size_t count_submissions() const;

  [[nodiscard]] Json clarification(const Clarification& given) const;

 private:
  [[nodiscard]] Json judgement_types() const;
  [[nodiscard]] Json languages() const;
  [[nodiscard]] Json problems() const;
  [[nodiscard]] Json teams() const;
  [[nodiscard]] Json submissions(std::int64_t after) const;
  [[nodiscard]] Json judgements(std::int64_t after) const;
  [[nodiscard]] Json clarifications() const;
  [[nodiscard]] Json awards() const;
  [[nodiscard]] Json scoreboard_row(const Standing& standing) const;

  [[nodiscard]] bool shows(const std::string& owner) const;
  [[nodiscard]] bool is_pass_fail() const {
    return state_->plan->scoring.mode == ScoringMode::kIcpc;
  }
  [[nodiscard]] std::string contest_time(Timestamp time) const;

  const Application& app_;
  std::shared_ptr<const ContestState> state_;
  User user_;
  Timestamp now_;
};

}  // namespace judge::server
