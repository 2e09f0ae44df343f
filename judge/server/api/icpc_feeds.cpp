#include "server/api/icpc_feeds.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

#include "server/api/icpc_objects.hpp"

namespace judge::server {
namespace {

/// The specification asks for a line every 120 s, and proxies give up sooner.
constexpr Timestamp kFeedKeepAliveMs = 30'000;

}  // namespace

class IcpcFeeds::Feed {
 public:
  explicit Feed(const Call& call)
      : app_(call.app), user_(call.user), reply_(call.reply), opened_at_(call.now()) {}

  /// Returns whether there can be more.
  bool send_changes() {
    const Timestamp now = timestamp_now();
    const auto state = app_.contest->state();
    if (!reply_->is_open() || (last_ && state->records != last_->records && !is_still_let_in()))
      return false;
    const IcpcObjects objects(app_, state, user_, now);
    const Json phase = objects.state();
    const bool is_last = !phase["end_of_updates"].is_null();
    // Results are released by a thaw that the state does not show, if nothing was frozen.
    const std::string moment = phase.dump() + (state->thawed_at(now) ? "thawed" : "");
    const bool is_all_new = !last_ || state->plan != last_->plan ||
                            state->records != last_->records || moment != moment_;
    if (is_all_new) {
      send_all(objects, phase);
    } else if (state != last_) {
      for (const char* type : {"submissions", "judgements"})
        send_objects(type, objects.collection(type, last_->change));
      send_objects("awards", objects.collection("awards"));
      if (sent_["submissions"].size() != objects.count_submissions()) send_all(objects, phase);
    }
    last_ = state;
    moment_ = moment;
    if (text_.empty() && now - last_written_ > kFeedKeepAliveMs) text_ = "\n";
    if (!text_.empty()) last_written_ = now;
    reply_->write(std::exchange(text_, {}));
    return !is_last;
  }

  void end() { reply_->end(); }

 private:
  [[nodiscard]] bool is_still_let_in() const {
    return !app_.tokens.are_required() ||
           std::ranges::any_of(app_.tokens.holders(), [&](const Tokens::Holder& holder) {
             return holder.user.name == user_.name && holder.created_at <= opened_at_;
           });
  }

  /// Nothing is named before it is sent, or after it is deleted.
  void send_all(const IcpcObjects& objects, Json phase) {
    send("contest", "", objects.contest());
    // A reader takes submissions for early until it has the start, and reads nothing past the end.
    const Json final_phase = phase;
    phase["finalized"] = phase["end_of_updates"] = nullptr;
    if (!last_ || final_phase["finalized"].is_null()) send("state", "", phase);
    std::map<std::string, std::set<std::string>> present;
    for (const std::string& type : IcpcObjects::collections())
      present[type] = send_objects(type, objects.collection(type));
    const std::vector<std::string> backwards(IcpcObjects::collections().rbegin(),
                                             IcpcObjects::collections().rend());
    for (const std::string& type : backwards) {
      std::erase_if(sent_[type], [&](const auto& object) {
        const bool is_gone = !present[type].contains(object.first);
        if (is_gone) write(type, object.first, "null");
        return is_gone;
      });
    }
    send("state", "", final_phase);
  }

  /// Returns their ids.
  std::set<std::string> send_objects(const std::string& type, const Json& objects) {
    std::set<std::string> ids;
    for (const Json& object : objects)
      send(type, *ids.insert(object.at("id").get<std::string>()).first, object);
    return ids;
  }

  /// Unless the client has it so. `id` is empty for an endpoint that is one object.
  void send(const std::string& type, const std::string& id, const Json& object) {
    const std::string data = compact_json(object);
    const std::size_t hash = std::hash<std::string>()(data);
    if (std::exchange(sent_[type][id], hash) != hash) write(type, id, data);
  }

  void write(const std::string& type, const std::string& id, const std::string& data) {
    text_ += fmt::format("{{\"type\":\"{}\",\"id\":{},\"data\":{}}}\n", type,
                         compact_json(text_or_null(id)), data);
  }

  const Application& app_;
  User user_;
  std::shared_ptr<http::Reply> reply_;
  Timestamp opened_at_;
  Timestamp last_written_ = 0;
  std::shared_ptr<const ContestState> last_;
  std::string moment_;
  std::map<std::string, std::map<std::string, std::size_t>> sent_;  // hashes, by type and id
  std::string text_;
};

IcpcFeeds::IcpcFeeds() = default;
IcpcFeeds::~IcpcFeeds() = default;

void IcpcFeeds::open(const Call& call, bool follows) {
  call.park();
  call.reply->begin(
      {.content_type = "application/x-ndjson", .headers = {{"X-Accel-Buffering", "no"}}});
  auto feed = std::make_unique<Feed>(call);
  if (!feed->send_changes() || !follows) return feed->end();
  const std::scoped_lock lock(mutex_);
  feeds_.push_back(std::move(feed));
}

void IcpcFeeds::send_changes() {
  // Taken out, so that a new client need not wait for all the others.
  std::list<std::unique_ptr<Feed>> feeds;
  {
    const std::scoped_lock lock(mutex_);
    feeds.swap(feeds_);
  }
  std::erase_if(feeds, [](const std::unique_ptr<Feed>& feed) {
    try {
      if (feed->send_changes()) return false;
      feed->end();
    } catch (const std::exception&) {
      // Its connection is cut, so the client connects again and is sent everything.
    }
    return true;
  });
  const std::scoped_lock lock(mutex_);
  feeds_.splice(feeds_.end(), feeds);
}

}  // namespace judge::server
