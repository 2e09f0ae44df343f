#pragma once

#include <memory>

namespace judge {

/// What `input` says of a problem's inputs. Only the input module looks inside. Immutable, so
/// threads may share it.
namespace input {
class InputDescription;
}
using Description = std::shared_ptr<const input::InputDescription>;

}  // namespace judge
