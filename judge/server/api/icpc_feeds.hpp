#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "server/api/route.hpp"

namespace judge::server {

/// The Contest API's event feeds. Each client is sent the difference between what it may see now
/// and what it has been sent, so a feed can tell nothing that the other routes would not.
/// Thread-safe.
class IcpcFeeds {
 public:
  IcpcFeeds();
  IcpcFeeds(const IcpcFeeds&) = delete;
  IcpcFeeds& operator=(const IcpcFeeds&) = delete;
  ~IcpcFeeds();

  /// Begins the reply with all that there is. It ends there unless it `follows` the contest.
  void open(const Call& call, bool follows);
  /// Call it a few times a second.
  void send_changes();

 private:
  class Feed;

  std::mutex mutex_;
  std::list<std::unique_ptr<Feed>> feeds_;
};

}  // namespace judge::server
