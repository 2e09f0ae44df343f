#pragma once

#include "http/message.hpp"
#include "program/language.hpp"
#include "service/catalogue.hpp"
#include "service/record.hpp"

namespace judge {

/// Reads and checks the request to submit. Throws a Refusal.
[[nodiscard]] NewSubmission read_submission_form(const http::Request& request,
                                                 const Catalogue& catalogue,
                                                 const Languages& languages);

}  // namespace judge
