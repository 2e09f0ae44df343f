#include "execute/caching_executor.hpp"

#include "base/serialise.hpp"

namespace judge::execute {
namespace {

std::vector<Data*> data_in(Outcome& outcome) {
  std::vector<Data*> all{&outcome.output, &outcome.errors};
  for (auto& file : outcome.files) all.push_back(&file.second);
  for (Outcome& peer : outcome.peer) {
    for (Data* data : data_in(peer)) all.push_back(data);
  }
  return all;
}

}  // namespace

Outcome CachingExecutor::run(const Action& action) {
  const std::string key = digest_of(isolation(), action);
  if (auto known = is_afresh_ ? std::nullopt : recall(key)) return std::move(*known);
  Outcome outcome = inner_.run(action);
  if (!action.succeeded(outcome.run) ||
      (!action.peer.empty() && !action.peer[0].succeeded(outcome.peer.at(0).run)))
    return outcome;
  for (Data* data : data_in(outcome)) {
    if (data->size() > 0) *data = data->stored_in(store_);
  }
  store_.remember(key, serialise(outcome));
  return outcome;
}

std::optional<Outcome> CachingExecutor::recall(const std::string& key) const {
  std::optional<Outcome> outcome = deserialise<Outcome>(store_.recall(key).value_or(""));
  if (!outcome) return std::nullopt;
  for (Data* data : data_in(*outcome)) {
    const Blob blob = data->serialised();
    if (blob.size > 0 && !store_.holds(blob)) return std::nullopt;
    *data = blob.size > 0 ? Data(store_, blob) : Data(std::string());
  }
  outcome->is_cached = true;
  return outcome;
}

}  // namespace judge::execute
