#include "service/context.hpp"

namespace judge {

void add_page_routes(Routes& /*routes*/) {}

}  // namespace judge
