#include "service/context.hpp"

namespace judge {

void add_judge0_routes(Routes& /*routes*/, const Context& /*context*/) {}

}  // namespace judge
