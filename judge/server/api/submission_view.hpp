#pragma once

#include "report/json_parts.hpp"
#include "server/storage/ledger.hpp"

// Every result leaves the server through here.

namespace judge {

enum class Sight {
  kSubmitter,  // of a hidden test, only what is listed as safe: its message quotes its data
  kFull,
};

[[nodiscard]] json_parts::Json test_view(json_parts::Json test, Sight sight);

/// Null unless it is finished.
[[nodiscard]] json_parts::Json result_view(const Record& record, const Ledger& ledger, Sight sight);

[[nodiscard]] json_parts::Json summary_view(const Record& record);
[[nodiscard]] json_parts::Json submission_view(const Record& record, const Ledger& ledger,
                                               Sight sight);

}  // namespace judge
