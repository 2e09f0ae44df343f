#include "server/judge0/fields.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/base64.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "server/judge0/language_ids.hpp"

namespace judge::server::judge0 {
namespace {

using Shown = nlohmann::ordered_json;

constexpr auto kUsualFields = "stdout,time,memory,stderr,token,compile_output,message,status";

/// Clients were written against Ruby's Base64, which ends each line of 60 with a line feed.
std::string base64_in_lines(std::string_view bytes) {
  constexpr std::size_t kBytesInLine = 45;
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += kBytesInLine)
    text.append(to_base64(bytes.substr(start, kBytesInLine))).push_back('\n');
  return text;
}

/// Judge0 gives decimals as strings that always have a point.
std::string decimal_text(double value, int decimals) {
  const std::string text = format_decimal(value, decimals);
  return text.find('.') == std::string::npos ? text + ".0" : text;
}

std::string seconds_text(Duration time) {
  return decimal_text(std::chrono::duration<double>(time).count(), 3);
}

Shown attributes_of_payload(const Payload& payload, bool is_base64) {
  const LanguageId* language = find_language_id(payload.language_id);
  Shown shown{{"language_id", payload.language_id}};
  shown["language"] = {{"id", payload.language_id},
                       {"name", language != nullptr ? language->name : ""}};
  for (const auto& text : kTextAttributes) {
    Shown& value = shown[text.name];
    if (const Text& bytes = payload.*text.member)
      value = text.is_encoded(is_base64) ? base64_in_lines(*bytes) : *bytes;
  }
  for (const auto& number : kNumberAttributes) {
    const double value = payload.*number.member;
    shown[number.name] = number.kind == NumberAttribute::Kind::kSeconds
                             ? Shown(decimal_text(value, 6))
                             : Shown(static_cast<long>(value));
  }
  for (const auto& flag : kFlagAttributes) shown[flag.name] = payload.*flag.member;
  return shown;
}

Shown attributes_of_result(const Result& result, bool is_base64) {
  Shown shown{{"status", describe_status(result.status)}, {"status_id", result.status}};
  for (const auto& text : kResultTexts) {
    Shown& value = shown[text.name];
    if (const std::string& bytes = result.*text.member; !bytes.empty())
      value = is_base64 ? base64_in_lines(bytes) : bytes;
  }
  const std::optional<Result::Run>& run = result.run;
  shown["time"] = run ? Shown(seconds_text(run->cpu)) : Shown();
  shown["wall_time"] = run ? Shown(seconds_text(run->wall)) : Shown();
  shown["memory"] = run ? Shown(run->memory / kKiB) : Shown();
  shown["exit_code"] = run ? Shown(run->exit_code) : Shown();
  shown["exit_signal"] = run && run->exit_signal != 0 ? Shown(run->exit_signal) : Shown();
  return shown;
}

Shown attributes_of(const SubmissionView& submission, bool is_base64) {
  const std::string& finished_at = submission.finished_at;
  Shown shown{{"token", submission.token},
              {"created_at", submission.created_at},
              {"finished_at", finished_at.empty() ? Shown() : Shown(finished_at)}};
  shown.update(attributes_of_payload(submission.payload, is_base64));
  shown.update(attributes_of_result(submission.result, is_base64));
  return shown;
}

bool has_any(const Shown& attributes, const std::vector<std::string>& names) {
  return std::ranges::any_of(names,
                             [&](const std::string& name) { return attributes.contains(name); });
}

}  // namespace

FieldSelection::FieldSelection(std::string_view names, bool is_base64) : is_base64_(is_base64) {
  static const Shown kAll = attributes_of({}, false);
  // Judge0 passes over commas at the end.
  names = names.substr(0, names.find_last_not_of(',') + 1);
  std::vector<std::string> unknown;
  const auto add = [&](const std::string& name) {
    if (std::ranges::count(names_, name) == 0) names_.push_back(name);
  };
  for (const std::string& name : split(names.empty() ? kUsualFields : names, ',')) {
    if (name == "*") {
      for (const auto& attribute : kAll.items()) add(attribute.key());
    } else if (kAll.contains(name)) {
      add(name);
    } else {
      unknown.push_back(name);
    }
  }
  if (!unknown.empty()) throw InputError(fmt::format("invalid fields: [{}]", join(unknown, ", ")));
}

bool FieldSelection::needs_payload() const {
  static const Shown kOfPayload = attributes_of_payload({}, false);
  return has_any(kOfPayload, names_);
}

bool FieldSelection::needs_result() const {
  static const Shown kOfResult = attributes_of_result({}, false);
  return has_any(kOfResult, names_);
}

std::optional<nlohmann::ordered_json> FieldSelection::of(const SubmissionView& submission) const {
  Shown all = attributes_of(submission, is_base64_);
  Shown chosen = Shown::object();
  for (const std::string& name : names_) {
    Shown& value = all[name];
    if (!is_base64_ && value.is_string() && !is_utf8(value.get_ref<const std::string&>()))
      return std::nullopt;
    chosen[name] = std::move(value);
  }
  return chosen;
}

nlohmann::ordered_json describe_status(StatusId status) {
  constexpr std::array kDescriptions{"In Queue",
                                     "Processing",
                                     "Accepted",
                                     "Wrong Answer",
                                     "Time Limit Exceeded",
                                     "Compilation Error",
                                     "Runtime Error (SIGSEGV)",
                                     "Runtime Error (SIGXFSZ)",
                                     "Runtime Error (SIGFPE)",
                                     "Runtime Error (SIGABRT)",
                                     "Runtime Error (NZEC)",
                                     "Runtime Error (Other)",
                                     "Internal Error",
                                     "Exec Format Error"};
  return {{"id", status}, {"description", kDescriptions.at(static_cast<std::size_t>(status) - 1)}};
}

}  // namespace judge::server::judge0
