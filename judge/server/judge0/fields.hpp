#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "server/judge0/payload.hpp"
#include "server/judge0/result.hpp"

namespace judge::server::judge0 {

/// All that a client can ask of a submission.
struct SubmissionView {
  std::string token;
  std::string created_at;
  std::string finished_at;  // empty until then
  Payload payload;
  Result result;
};

/// Which attributes a client wants, and how.
class FieldSelection {
 public:
  /// `names` is the parameter `fields`: empty for the usual ones, and * for all. Throws InputError,
  /// in Judge0's words, if one is unknown.
  FieldSelection(std::string_view names, bool is_base64);

  /// Whether one of them is not known without the submission's payload, or its result.
  [[nodiscard]] bool needs_payload() const;
  [[nodiscard]] bool needs_result() const;

  /// Nothing if a text is not UTF-8, and Base64 was not asked for.
  [[nodiscard]] std::optional<nlohmann::ordered_json> of(const SubmissionView& submission) const;

 private:
  std::vector<std::string> names_;
  bool is_base64_;
};

/// {"id": 3, "description": "Accepted"}.
[[nodiscard]] nlohmann::ordered_json describe_status(StatusId status);

}  // namespace judge::server::judge0
