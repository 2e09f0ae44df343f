#include "server/judge0/stored.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/base64.hpp"
#include "base/error.hpp"

namespace judge::server::judge0 {
namespace {

using Stored = nlohmann::ordered_json;

constexpr int kStoredVersion = 1;

std::string stored_bytes(const Stored& text) {
  std::optional<std::string> bytes = from_base64(text.get_ref<const std::string&>());
  if (!bytes) throw JudgeError("a stored Judge0 submission is damaged; submit it again");
  return std::move(*bytes);
}

template <typename Read>
auto read_stored(const std::string& text, const Read& read) {
  try {
    const Stored document = Stored::parse(text);
    if (document.at("version") != kStoredVersion) {
      throw JudgeError(
          "a later release stored this Judge0 submission; upgrade the server and its workers");
    }
    return read(document);
  } catch (const Stored::exception& error) {
    throw JudgeError(
        fmt::format("a stored Judge0 submission is damaged ({}); submit it again", error.what()));
  }
}

}  // namespace

std::string stored_form(const Payload& payload) {
  Stored document{{"version", kStoredVersion}, {"language_id", payload.language_id}};
  for (const auto& number : kNumberAttributes) document[number.name] = payload.*number.member;
  for (const auto& flag : kFlagAttributes) document[flag.name] = payload.*flag.member;
  for (const auto& text : kTextAttributes) {
    if (const Text& bytes = payload.*text.member) document[text.name] = to_base64(*bytes);
  }
  return document.dump();
}

Payload payload_from(const std::string& stored) {
  return read_stored(stored, [](const Stored& document) {
    Payload payload{.language_id = document.at("language_id")};
    for (const auto& number : kNumberAttributes) payload.*number.member = document.at(number.name);
    for (const auto& flag : kFlagAttributes) payload.*flag.member = document.at(flag.name);
    for (const auto& text : kTextAttributes) {
      if (document.contains(text.name)) payload.*text.member = stored_bytes(document[text.name]);
    }
    return payload;
  });
}

std::string stored_form(const Result& result) {
  Stored document{{"version", kStoredVersion}, {"status_id", result.status}};
  for (const auto& text : kResultTexts) {
    const std::string& bytes = result.*text.member;
    document[text.name] = text.is_binary ? to_base64(bytes) : bytes;
  }
  if (const auto& run = result.run) {
    document["run"] = {{"exit_code", run->exit_code},
                       {"exit_signal", run->exit_signal},
                       {"cpu_us", run->cpu.count()},
                       {"wall_us", run->wall.count()},
                       {"memory_bytes", run->memory}};
  }
  return document.dump(-1, ' ', false, Stored::error_handler_t::replace);
}

Result result_from(const std::string& stored) {
  return read_stored(stored, [](const Stored& document) {
    Result result{.status = document.at("status_id")};
    for (const auto& text : kResultTexts) {
      const Stored& value = document.at(text.name);
      result.*text.member = text.is_binary ? stored_bytes(value) : value.get<std::string>();
    }
    if (const auto run = document.find("run"); run != document.end()) {
      result.run = {run->at("exit_code"), run->at("exit_signal"),
                    Duration(run->at("cpu_us").get<Duration::rep>()),
                    Duration(run->at("wall_us").get<Duration::rep>()), run->at("memory_bytes")};
    }
    return result;
  });
}

}  // namespace judge::server::judge0
