#include "server/judge0/request.hpp"

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/base64.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "server/http/url.hpp"
#include "server/judge0/language_ids.hpp"
#include "server/judge0/unzip.hpp"

namespace judge::server::judge0 {
namespace {

constexpr long kLongestCommandText = 512;
constexpr std::size_t kLongestCallbackUrl = 4096;

class PayloadReader {
 public:
  PayloadReader(const nlohmann::ordered_json& attributes, const language::Languages& languages)
      : attributes_(attributes), languages_(languages) {}

  ParsedPayload read(bool is_base64, const std::vector<std::string>& callback_hosts) && {
    for (const auto& text : kTextAttributes) read_text(text, text.is_encoded(is_base64));
    for (const auto& number : kNumberAttributes) read_number(number);
    for (const auto& flag : kFlagAttributes) read_flag(flag);
    const language::Language* language = read_language();
    check_files();
    check_words("compiler_options", payload_.compiler_options);
    check_words("command_line_arguments", payload_.command_line_arguments);
    if (language != nullptr && !is_compiled(*language) && !is_blank(payload_.compiler_options))
      fault("compiler_options", "setting compiler options is only allowed for compiled languages");
    if (!is_blank(payload_.callback_url))
      fault("callback_url", callback_fault(payload_.callback_url.value(), callback_hosts));
    if (payload_.enable_network) fault("enable_network", "enabling network is not allowed");
    return {std::move(payload_), std::move(faults_)};
  }

 private:
  void fault(const char* name, const std::string& words) {
    if (!words.empty()) faults_[name].push_back(words);
  }

  /// A list or an object counts as missing.
  [[nodiscard]] Text given(const char* name) const {
    const auto value = attributes_.find(name);
    if (value == attributes_.end() || value->is_null() || value->is_structured())
      return std::nullopt;
    return value->is_string() ? value->get<std::string>() : value->dump();
  }

  void read_text(const TextAttribute& attribute, bool is_encoded) {
    Text& text = payload_.*attribute.member = given(attribute.name);
    if (!text || !is_encoded) return;
    text = from_base64(*text);
    if (!text) fault(attribute.name, "is not valid Base64");
  }

  void read_number(const NumberAttribute& attribute) {
    const Text text = given(attribute.name);
    if (is_blank(text)) return;
    const std::optional<double> number = parse_decimal(text.value());
    if (!number || !std::isfinite(*number)) return fault(attribute.name, "is not a number");
    const bool is_time = attribute.kind == NumberAttribute::Kind::kSeconds;
    const double value = payload_.*attribute.member = is_time ? *number : std::trunc(*number);
    if (attribute.kind == NumberAttribute::Kind::kCount && value <= attribute.least) {
      fault(attribute.name, fmt::format("must be greater than {}", attribute.least));
    } else if (*number < attribute.least) {
      fault(attribute.name, fmt::format("must be greater than or equal to {}", attribute.least));
    } else if (*number > attribute.most) {
      fault(attribute.name,
            fmt::format("must be less than or equal to {}{}", attribute.most, is_time ? ".0" : ""));
    }
  }

  void read_flag(const FlagAttribute& attribute) {
    constexpr std::array<std::string_view, 5> kFalse{"", "0", "f", "false", "off"};
    const std::string word = lower_case(given(attribute.name).value_or(""));
    payload_.*attribute.member = std::ranges::count(kFalse, word) == 0;
  }

  const language::Language* read_language() {
    const Text text = given("language_id");
    const int id = payload_.language_id = leading_integer(text.value_or(""));
    const auto refuse = [&](const std::string& words) {
      fault("language_id",
            fmt::format("language with id {} {}", is_blank(text) ? "" : std::to_string(id), words));
      return nullptr;
    };
    if (is_blank(text)) fault("language_id", "can't be blank");
    if (id > 0 && id < kPlainText) return refuse("is archived and cannot be used anymore");
    const LanguageId* known = find_language_id(id);
    if (known == nullptr) return refuse("doesn't exist");
    if (const language::Language* language = known->find_in(languages_)) return language;
    return refuse(fmt::format("is not set up on this server; add {} to its languages.yaml",
                              quote(known->language)));
  }

  void check_files() {
    const auto require = [&](const char* name, const Text& text) {
      if (is_blank(text) && !faults_.contains(name)) fault(name, "can't be blank");
    };
    if (payload_.language_id == kMultiFile) {
      require("additional_files", payload_.additional_files);
      if (!is_blank(payload_.source_code)) fault("source_code", "must be blank");
    } else {
      require("source_code", payload_.source_code);
    }
    try {
      if (!is_blank(payload_.additional_files))
        std::ignore = unzip(payload_.additional_files.value());
    } catch (const InputError& error) {
      fault("additional_files", error.what());
    }
  }

  void check_words(const char* name, const Text& text) {
    const auto starts_character = [](char byte) { return (byte & 0xc0) != 0x80; };
    if (text && (text->size() > 4 * kLongestCommandText ||
                 std::ranges::count_if(*text, starts_character) > kLongestCommandText)) {
      return fault(name,
                   fmt::format("is too long (maximum is {} characters)", kLongestCommandText));
    }
    try {
      std::ignore = words_of(text);
    } catch (const InputError&) {
      fault(name, "has a quote that is not closed; close it, or put a backslash before it");
    }
  }

  const nlohmann::ordered_json& attributes_;
  const language::Languages& languages_;
  Payload payload_;
  Faults faults_;
};

}  // namespace

ParsedPayload read_payload(const nlohmann::ordered_json& attributes, bool is_base64,
                           const language::Languages& languages,
                           const std::vector<std::string>& callback_hosts) {
  return PayloadReader(attributes, languages).read(is_base64, callback_hosts);
}

std::string callback_fault(const std::string& url, const std::vector<std::string>& callback_hosts) {
  if (callback_hosts.empty()) return "setting callback is not allowed";
  if (url.size() > kLongestCallbackUrl)
    return fmt::format("is too long (maximum is {} characters)", kLongestCallbackUrl);
  try {
    const http::Url target = http::parse_url(url);
    const std::string address = target.address.text();
    const bool is_listed = std::ranges::any_of(callback_hosts, [&](const std::string& host) {
      return http::parse_address(host, target.is_secure ? 443 : 80).text() == address;
    });
    if (is_listed) return {};
    return fmt::format(
        "setting callback is not allowed for {0}; start the server with "
        "--allow-callback {0}",
        address);
  } catch (const InputError& error) {
    return fmt::format("is not valid: {}", error.what());
  }
}

int leading_integer(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  int value = 0;
  const auto error = std::from_chars(text.data(), text.data() + text.size(), value).ec;
  if (error != std::errc::result_out_of_range) return value;
  return text.starts_with('-') ? INT_MIN : INT_MAX;
}

}  // namespace judge::server::judge0
