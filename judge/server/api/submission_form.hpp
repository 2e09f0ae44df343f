#pragma once

#include "language/language.hpp"
#include "server/http/message.hpp"
#include "server/storage/catalogue.hpp"
#include "server/storage/record.hpp"

namespace judge {

/// Reads and checks the request to submit. Throws a Refusal.
[[nodiscard]] NewSubmission read_submission_form(const http::Request& request,
                                                 const Catalogue& catalogue,
                                                 const Languages& languages);

}  // namespace judge
