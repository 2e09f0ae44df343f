#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace judge {

/// Values that are made on first use. Threads that want the same key wait for one maker; if it
/// throws, the next one tries again.
template <typename Value>
class OnceMap {
 public:
  template <typename Make>
  const Value& get(const std::string& key, const Make& make) {
    Slot& slot = slot_for(key);
    const std::scoped_lock lock(slot.mutex);
    if (!slot.value) slot.value.emplace(make());
    return *slot.value;
  }

  /// The same, but a value that `is_lasting` rejects is only returned, and made anew next time.
  template <typename Make, typename Test>
  Value get_if(const std::string& key, const Make& make, const Test& is_lasting) {
    Slot& slot = slot_for(key);
    const std::scoped_lock lock(slot.mutex);
    if (slot.value) return *slot.value;
    Value value = make();
    if (is_lasting(value)) slot.value = value;
    return value;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<Value> value;
  };

  Slot& slot_for(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    return slots_[key];
  }

  std::mutex mutex_;
  std::map<std::string, Slot> slots_;
};

}  // namespace judge
