#include "server/queue/work_queue.hpp"

#include <nats/nats.h>

#include <charconv>
#include <thread>

#include <fmt/core.h>

#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "server/queue/documents.hpp"

namespace judge::server {

template <typename Object, void (*destroy)(Object*)>
struct Destroyer {
  void operator()(Object* object) const { destroy(object); }
};

template <typename Object, void (*destroy)(Object*)>
using Owned = std::unique_ptr<Object, Destroyer<Object, destroy>>;

namespace {

constexpr auto kJobStream = "JUDGE_JOBS";
constexpr auto kJobSubjects = "judge.jobs.>";
constexpr auto kSettingsConsumer = "settings";
/// An earlier release made it. It takes every subject, and no two consumers may share one.
constexpr auto kOldConsumer = "workers";
constexpr auto kOfferSubject = "judge.workers";

constexpr std::chrono::seconds kFirstConnection{10};
constexpr std::chrono::milliseconds kReconnectPause{200};
constexpr std::int64_t kRequestTimeoutMs = 2000;
constexpr std::int64_t kPingIntervalMs = 5000;
/// This clears out a pool that has no workers left. The server publishes again what it still needs.
constexpr std::chrono::nanoseconds kLongestStay = std::chrono::hours(6);
constexpr std::int64_t kMostWorkers = 10'000;
constexpr std::chrono::milliseconds kPoolPause{20};

using NatsMessage = Owned<natsMsg, natsMsg_Destroy>;

std::string nats_reason(natsStatus status) {
  natsStatus last = NATS_OK;
  const char* text = nats_GetLastError(&last);
  // The library's text begins with a place in its own source.
  const std::string_view detail = text != nullptr && last == status ? text : "";
  const std::size_t start = detail.find("): ");
  return start == std::string_view::npos ? natsStatus_GetText(status)
                                         : std::string(trim(detail.substr(start + 3)));
}

void require_ok(natsStatus status, std::string_view action) {
  if (status != NATS_OK)
    throw QueueError(fmt::format("cannot {} in NATS: {}", action, nats_reason(status)));
}

std::string without_password(const std::string& url) {
  const std::size_t at = url.rfind('@');
  return at == std::string::npos ? url : url.substr(at + 1);
}

JobId job_id_in(const natsMsg* message) {
  const std::vector<std::string> words = split(natsMsg_GetSubject(message), '.');
  JobId job_id{words.at(3), 0};
  std::from_chars(words.back().data(), words.back().data() + words.back().size(), job_id.run);
  return job_id;
}

std::string consumer_of(const std::string& pool) {
  return "pool-" + pool;
}

class DeliveredMessage : public WorkQueue::Message {
 public:
  DeliveredMessage(NatsMessage message, std::shared_ptr<const void> connection)
      : connection_(std::move(connection)), message_(std::move(message)) {
    job_id = job_id_in(message_.get());
  }

  void acknowledge() override { natsMsg_Ack(message_.get(), nullptr); }
  void extend() override { natsMsg_InProgress(message_.get(), nullptr); }
  void release() override { natsMsg_Nak(message_.get(), nullptr); }

 private:
  std::shared_ptr<const void> connection_;  // the message points into it
  NatsMessage message_;
};

}  // namespace

struct WorkQueue::Handles {
  /// With a `log`, it waits for a NATS that is not there yet.
  Handles(const std::string& url, const std::string& token, const Log& log) {
    connect(url, token, log);
    jsOptions options;
    jsOptions_Init(&options);
    options.Wait = kRequestTimeoutMs;
    jsCtx* made = nullptr;
    require_ok(natsConnection_JetStream(&made, connection.get(), &options), "use JetStream");
    stream.reset(made);
  }

  void connect(const std::string& url, const std::string& token, const Log& log) {
    natsOptions* made = nullptr;
    require_ok(natsOptions_Create(&made), "set options");
    const Owned<natsOptions, natsOptions_Destroy> options(made);
    natsOptions_SetURL(made, url.c_str());
    natsOptions_SetName(made, "judge");
    natsOptions_SetSecure(made, url.starts_with("tls://"));
    if (!token.empty()) natsOptions_SetToken(made, token.c_str());
    natsOptions_SetMaxReconnect(made, -1);
    natsOptions_SetReconnectWait(made, kReconnectPause.count());
    natsOptions_SetPingInterval(made, kPingIntervalMs);
    natsOptions_SetSendAsap(made, true);
    const auto deadline = std::chrono::steady_clock::now() + kFirstConnection;
    natsConnection* opened = nullptr;
    for (bool is_first = true;; is_first = false) {
      const natsStatus status = natsConnection_Connect(&opened, made);
      if (status == NATS_OK) return connection.reset(opened);
      const bool is_absent = status == NATS_NO_SERVER || status == NATS_TIMEOUT ||
                             status == NATS_SYS_ERROR || status == NATS_IO_ERROR ||
                             status == NATS_CONNECTION_CLOSED;
      if (!is_absent || !log || std::chrono::steady_clock::now() > deadline) {
        throw QueueError(fmt::format(
            "cannot connect to NATS at {}: {}; {}", without_password(url), nats_reason(status),
            is_absent ? "start it with \"nats-server --jetstream\", or correct --nats"
                      : "check --nats, and JUDGE_NATS_TOKEN if it wants a token"));
      }
      if (is_first) log(fmt::format("waiting for NATS at {}", without_password(url)));
      std::this_thread::sleep_for(kReconnectPause);
      throw_if_interrupted();
    }
  }

  void add_stream(jsStreamConfig config, const char* name, const char* subject) const {
    config.Name = name;
    config.Subjects = &subject;
    config.SubjectsLen = 1;
    config.Storage = js_FileStorage;
    jsErrCode code{};
    const natsStatus status = js_AddStream(nullptr, stream.get(), &config, nullptr, &code);
    if (status == NATS_NO_RESPONDERS)
      throw QueueError("NATS does not offer JetStream; start it with --jetstream");
    // An operator may have changed it, say to give it replicas.
    if (code != JSStreamNameExistErr) require_ok(status, "create a stream");
  }

  /// Or changes it.
  void add_consumer(const std::string& name, const std::string& subjects,
                    const Settings& settings) const {
    jsConsumerConfig consumer;
    jsConsumerConfig_Init(&consumer);
    consumer.Durable = name.c_str();
    consumer.FilterSubject = subjects.c_str();
    consumer.Description = settings.server_url.c_str();
    consumer.AckPolicy = js_AckExplicit;
    consumer.AckWait = std::chrono::nanoseconds(settings.ack_wait).count();
    consumer.MaxWaiting = kMostWorkers;
    consumer.MaxAckPending = -1;
    require_ok(js_AddConsumer(nullptr, stream.get(), kJobStream, &consumer, nullptr, nullptr),
               "create the consumer " + name);
  }

  Owned<natsConnection, natsConnection_Destroy> connection;
  Owned<jsCtx, jsCtx_Destroy> stream;
  Owned<natsSubscription, natsSubscription_Destroy> subscription;
  Owned<natsSubscription, natsSubscription_Destroy> offers;
};

WorkQueue::WorkQueue(const std::string& url, const std::string& token, const Log& log)
    : url_(url), token_(token), handles_(std::make_shared<Handles>(url, token, log)) {}

WorkQueue::~WorkQueue() = default;

std::shared_ptr<WorkQueue::Handles> WorkQueue::connected() const {
  const std::scoped_lock lock(mutex_);
  const natsConnStatus status = natsConnection_Status(handles_->connection.get());
  if (status == NATS_CONN_STATUS_CONNECTED) return handles_;
  // The library stops reconnecting when its credentials are refused twice, and after most other
  // errors that NATS sends. The caller still hears of the loss, so that it publishes again.
  if (status == NATS_CONN_STATUS_CLOSED) handles_ = std::make_shared<Handles>(url_, token_, Log());
  // A request while NATS is away would wait out its whole timeout.
  throw QueueError("the connection to NATS is lost");
}

std::optional<WorkQueue::Settings> WorkQueue::settings() const {
  const auto handles = connected();
  jsConsumerInfo* made = nullptr;
  jsErrCode code{};
  const natsStatus status = js_GetConsumerInfo(&made, handles->stream.get(), kJobStream,
                                               kSettingsConsumer, nullptr, &code);
  const Owned<jsConsumerInfo, jsConsumerInfo_Destroy> info(made);
  if (code == JSStreamNotFoundErr || code == JSConsumerNotFoundErr) return std::nullopt;
  require_ok(status, "find the queue");
  const char* url = info->Config->Description;
  return Settings{url == nullptr ? "" : url, std::chrono::ceil<std::chrono::milliseconds>(
                                                 std::chrono::nanoseconds(info->Config->AckWait))};
}

std::uint64_t WorkQueue::reconnections() const {
  natsStatistics* made = nullptr;
  require_ok(natsStatistics_Create(&made), "count");
  const Owned<natsStatistics, natsStatistics_Destroy> statistics(made);
  std::uint64_t count = 0;
  natsConnection_GetStats(connected()->connection.get(), made);
  natsStatistics_GetCounts(made, nullptr, nullptr, nullptr, nullptr, &count);
  return count;
}

void WorkQueue::declare(const Settings& settings) {
  const auto handles = connected();
  jsStreamConfig config;
  jsStreamConfig_Init(&config);
  config.Retention = js_WorkQueuePolicy;
  config.MaxAge = kLongestStay.count();
  config.MaxMsgsPerSubject = 1;
  config.Discard = js_DiscardNew;
  config.DiscardNewPerSubject = true;
  handles->add_stream(config, kJobStream, kJobSubjects);
  js_DeleteConsumer(handles->stream.get(), kJobStream, kOldConsumer, nullptr, nullptr);
  handles->add_consumer(kSettingsConsumer, "judge.jobs.none", settings);
}

void WorkQueue::declare_pool(const std::string& pool, std::chrono::milliseconds ack_wait) {
  connected()->add_consumer(consumer_of(pool), fmt::format("judge.jobs.{}.>", pool),
                            {"", ack_wait});
}

void WorkQueue::publish(const std::string& pool, const JobId& job_id) {
  const auto handles = connected();
  const std::string subject =
      fmt::format("judge.jobs.{}.{}.{}", pool, job_id.submission, job_id.run);
  const natsStatus status =
      js_Publish(nullptr, handles->stream.get(), subject.c_str(), "", 0, nullptr, nullptr);
  // Its code is the same as for a full disk, so only the words tell that the job id is there.
  if (status != NATS_OK && nats_reason(status).find("per subject") == std::string::npos)
    require_ok(status, "queue a job");
}

void WorkQueue::send_offer(const WorkerOffer& offer) {
  const std::string text = write_document(
      {{"worker", offer.worker}, {"languages", offer.languages}, {"slots", offer.slots}});
  require_ok(
      natsConnection_PublishString(connected()->connection.get(), kOfferSubject, text.c_str()),
      "offer to judge");
}

std::vector<WorkerOffer> WorkQueue::receive_offers() {
  const auto handles = connected();
  if (!handles->offers) {
    natsSubscription* made = nullptr;
    require_ok(natsConnection_SubscribeSync(&made, handles->connection.get(), kOfferSubject),
               "listen for workers");
    handles->offers.reset(made);
  }
  std::vector<WorkerOffer> offers;
  for (natsMsg* made = nullptr;
       natsSubscription_NextMsg(&made, handles->offers.get(), 0) == NATS_OK;) {
    const NatsMessage message(made);
    try {
      offers.push_back(read_document(
          "offer", {natsMsg_GetData(made), static_cast<std::size_t>(natsMsg_GetDataLength(made))},
          [](const Json& offer) {
            return WorkerOffer{offer.at("worker"), offer.at("languages").get<LanguageSet>(),
                               offer.at("slots")};
          }));
    } catch (const InputError&) {
      // It is from no worker that this server could use.
    }
  }
  return offers;
}

std::unique_ptr<WorkQueue::Message> WorkQueue::fetch(const std::string& pool,
                                                     std::chrono::milliseconds timeout) {
  const auto handles = connected();
  if (!handles->subscription) {
    const std::string consumer = consumer_of(pool);
    jsSubOptions options;
    jsSubOptions_Init(&options);
    options.Stream = kJobStream;
    options.Consumer = consumer.c_str();
    natsSubscription* made = nullptr;
    const natsStatus status = js_PullSubscribe(&made, handles->stream.get(), nullptr,
                                               consumer.c_str(), nullptr, &options, nullptr);
    // The server declares a pool when it first hears of it.
    if (status == NATS_NOT_FOUND) {
      std::this_thread::sleep_for(kPoolPause);
      return nullptr;
    }
    require_ok(status, "join the queue");
    handles->subscription.reset(made);
  }
  natsMsgList list{};
  const natsStatus status =
      natsSubscription_Fetch(&list, handles->subscription.get(), 1, timeout.count(), nullptr);
  NatsMessage message(list.Count > 0 ? std::exchange(list.Msgs[0], nullptr) : nullptr);
  natsMsgList_Destroy(&list);
  if (status != NATS_TIMEOUT) require_ok(status, "fetch a job");
  return message ? std::make_unique<DeliveredMessage>(std::move(message), handles) : nullptr;
}

}  // namespace judge::server
