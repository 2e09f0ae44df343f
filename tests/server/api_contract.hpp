#pragma once

#include <set>

#include <gtest/gtest.h>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "base/embedded_files.hpp"
#include "base/text.hpp"
#include "support/service.hpp"

namespace judge::test {

/// Holds exchanges to the OpenAPI document. It is stricter than the document: a field that is not
/// described is a fault too.
class ApiContract {
 public:
  using Json = nlohmann::json;

  [[nodiscard]] const Json& document() const { return document_; }
  /// Each "operationId STATUS" that has been checked.
  [[nodiscard]] const std::set<std::string>& seen() const { return seen_; }

  /// The same for each that the document has under that tag, or under none for an empty one.
  [[nodiscard]] std::set<std::string> described(const std::string& tag) const {
    std::set<std::string> all;
    for (const Json& path : document_["paths"]) {
      for (const Json& operation : path) {
        if (operation.value(Json::json_pointer("/tags/0"), "") != tag) continue;
        for (const auto& response : operation["responses"].items()) {
          if (response.key() != "default")
            all.insert(operation["operationId"].get<std::string>() + ' ' + response.key());
        }
      }
    }
    return all;
  }

  void check(const server::http::ClientRequest& request, const Answer& answer) {
    SCOPED_TRACE(request.method + ' ' + request.target + " gives " + answer.body.substr(0, 2000));
    const Json* operation = find_operation(request);
    if (operation == nullptr) {
      EXPECT_TRUE(answer.status == 404 || answer.status == 405) << "it is not described";
      return expect_valid("Error", answer.json());
    }
    const std::string status = std::to_string(answer.status);
    seen_.insert(operation->at("operationId").get<std::string>() + ' ' + status);
    const Json& responses = operation->at("responses");
    const std::string general = document_["components"]["responses"]["Error"]["description"];
    ASSERT_TRUE(responses.contains(status) || general.find(status) != std::string::npos);
    const Json content =
        expand(responses.value(status, responses["default"])).value("content", Json::object());
    if (content.contains("*/*")) return;
    const std::string type = split(answer.content_type, ';')[0];
    ASSERT_TRUE(content.empty() ? answer.body.empty() : content.contains(type)) << type;
    if (type == "application/json") {
      EXPECT_EQ(faults(content[type]["schema"], answer.json()), "");
    }
    if (answer.status / 100 == 2) check_request(*operation, request);
  }

  void expect_valid(const std::string& schema, const Json& value) const {
    EXPECT_EQ(faults(expand(document_["components"]["schemas"].at(schema)), value), "") << value;
  }

  static std::string faults(const Json& description, const Json& value) {
    using Adapter = valijson::adapters::NlohmannJsonAdapter;
    valijson::Schema schema;
    valijson::SchemaParser().populateSchema(Adapter(description), schema);
    valijson::ValidationResults results;
    std::string text;
    if (valijson::Validator().validate(schema, Adapter(value), &results)) return text;
    for (const auto& error : results) text += join(error.context, "") + error.description + '\n';
    return text;
  }

 private:
  [[nodiscard]] const Json* find_operation(const server::http::ClientRequest& request) const {
    const Words steps = split(split(request.target, '?')[0], '/');
    const auto fits = [](const std::string& wanted, const std::string& step) {
      return wanted.starts_with('{') || wanted == step;
    };
    for (const auto& path : document_["paths"].items()) {
      const auto operation = path.value().find(lower_case(request.method));
      if (operation != path.value().end() &&
          std::ranges::equal(split(path.key(), '/'), steps, fits))
        return &*operation;
    }
    return nullptr;
  }

  /// One that was accepted.
  void check_request(const Json& described, const server::http::ClientRequest& request) const {
    const Json operation = expand(described);
    const Words parts = split(request.target, '?');
    for (const auto& given : server::http::parse_query(parts.size() > 1 ? parts[1] : "")) {
      const Json parameters = operation.value("parameters", Json::array());
      const auto is_it = [&](const Json& each) { return each["name"] == given.first; };
      EXPECT_TRUE(std::ranges::any_of(parameters, is_it)) << given.first << " is not described";
    }
    const Json::json_pointer schema("/requestBody/content/application~1json/schema");
    if (operation.contains(schema)) {
      EXPECT_EQ(faults(operation[schema], Json::parse(request.body)), "");
    }
  }

  [[nodiscard]] Json expand(const Json& node) const {
    if (node.contains("$ref"))
      return expand(document_.at(Json::json_pointer(node["$ref"].get<std::string>().substr(1))));
    Json whole = node;
    if (!whole.is_structured()) return whole;
    for (Json& child : whole) child = expand(child);
    if (whole.contains("properties")) whole["additionalProperties"] = false;
    return whole;
  }

  Json document_ = Json::parse(embedded_file("server/api/openapi.json").value());
  std::set<std::string> seen_;
};

}  // namespace judge::test
