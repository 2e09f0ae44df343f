#pragma once

#include <map>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "language/language.hpp"
#include "server/judge0/payload.hpp"

namespace judge::server::judge0 {

/// For each attribute, what is wrong with it. It is the body of a 422.
using Faults = std::map<std::string, std::vector<std::string>>;

struct ParsedPayload {
  Payload payload;  // of use only if there are no faults
  Faults faults;
};

/// Reads a submission's attributes as loosely as Judge0 does: a number may be a string and a text
/// a number, null stands for the default, and unknown names are passed over.
[[nodiscard]] ParsedPayload read_payload(const nlohmann::ordered_json& attributes, bool is_base64,
                                         const language::Languages& languages,
                                         const std::vector<std::string>& callback_hosts);

/// Why the URL may not be called, in words that follow "callback_url". Empty if it may. A host
/// that is listed without a port stands for the usual one of http or https.
[[nodiscard]] std::string callback_fault(const std::string& url,
                                         const std::vector<std::string>& callback_hosts);

/// The whole number that a text starts with, else 0, as Judge0 reads ids and page numbers.
[[nodiscard]] int leading_integer(std::string_view text);

}  // namespace judge::server::judge0
