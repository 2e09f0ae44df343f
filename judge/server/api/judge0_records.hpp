#pragma once

#include <optional>

#include <nlohmann/json_fwd.hpp>

#include "server/api/route.hpp"
#include "server/judge0/fields.hpp"
#include "server/storage/ledger.hpp"

namespace judge::judge0 {

/// A record as Judge0's clients see it. Nothing if a text is not UTF-8 and would have to be.
/// Throws a Refusal with 404 if it has been removed meanwhile.
[[nodiscard]] std::optional<nlohmann::ordered_json> present(const Record& record,
                                                            const Fields& fields,
                                                            const Ledger& ledger);

[[nodiscard]] http::Response not_found();

}  // namespace judge::judge0
