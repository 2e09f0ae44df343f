#include "language/driver_templates.hpp"

#include <algorithm>
#include <cctype>
#include <kainjow/mustache.hpp>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "language/pattern.hpp"
#include "language/sources.hpp"

namespace judge::language {
namespace {

using Json = nlohmann::json;
namespace mustache = kainjow::mustache;

bool is_capital(char letter) {
  return lower_case(letter) != letter;
}

mustache::data to_mustache(const Json& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (!value.is_structured()) return value.is_string() ? value.get<std::string>() : value.dump();
  mustache::data data(value.is_array() ? mustache::data::type::list : mustache::data::type::object);
  for (const auto& [key, part] : value.items()) {
    if (value.is_array()) data.push_back(to_mustache(part));
    if (value.is_object()) data.set(key, to_mustache(part));
  }
  return data;
}

Json numbered(Json list) {
  for (std::size_t i = 0; i < list.size(); ++i)
    list[i].update({{"index", i}, {"first", i == 0}, {"last", i + 1 == list.size()}});
  return list;
}

/// Gives the parts of a signature the names that templates know them by.
class SignatureNames {
 public:
  explicit SignatureNames(const Driver& driver) : driver_(driver) {}

  Json of_whole(const Signature& signature) {
    Json names = of_function(signature);
    Json methods = Json::array();
    for (const Signature& method : signature.methods) {
      methods.push_back(of_function(method));
      methods.back()["is_named_as_class"] = pascal_case(method.name) == signature.name;
    }
    names["is_named_as_class"] = pascal_case(signature.name) == "Solution";
    names.update({{"is_class", signature.is_class()},
                  {"methods", numbered(std::move(methods))},
                  {"owner", of_name(signature.name)}});
    names["all_types"] = numbered(all_types_);
    for (const Json& type : all_types_) names["uses"][type["kind"].get<std::string>()] = true;
    return names;
  }

 private:
  [[nodiscard]] Json of_name(const std::string& name) const {
    const auto unreserved = [&](const std::string& word) {
      return std::ranges::count(driver_.reserved, word) > 0 ? word + '_' : word;
    };
    return {{"name", name},
            {"safe_name", unreserved(name)},
            {"snake_name", unreserved(snake_case(name))},
            {"pascal_name", unreserved(pascal_case(name))},
            {"camel_name", unreserved(lower_case(name.substr(0, 1)) + name.substr(1))}};
  }

  /// Lengthens an argument's name until no earlier one has it, or any name that its type makes of
  /// it, as C makes numsSize of nums.
  [[nodiscard]] std::string take_name(const Json& argument, std::set<std::string>& taken) const {
    std::vector<std::string> forms{"{name}"};
    for (const TypeTable& table : driver_.types) {
      for (const std::string& form :
           name_form_.find_all(argument[table.name].get<std::string>(), "$&"))
        forms.push_back(form);
    }
    std::string name = argument["safe_name"];
    const auto made_of = [&](const std::string& form) { return replace_all(form, "{name}", name); };
    while (
        std::ranges::any_of(forms, [&](const auto& form) { return taken.contains(made_of(form)); }))
      name += '_';
    for (const std::string& form : forms) taken.insert(made_of(form));
    return name;
  }

  Json of_function(const Signature& function) {
    Json names = of_name(function.name);
    Json arguments = Json::array();
    std::set<std::string> taken;
    for (const auto& [name, type] : function.arguments) {
      Json argument = of_type(type);
      argument.update(of_name(name));
      argument["safe_name"] = take_name(argument, taken);
      for (const TypeTable& table : driver_.types) {
        argument[table.name] = substitute(argument[table.name].get<std::string>(),
                                          {{"{name}", argument["safe_name"]}});
      }
      argument["is_changed"] = function.changes == arguments.size();
      arguments.push_back(std::move(argument));
    }
    names["has_arguments"] = !arguments.empty();
    names["arguments"] = numbered(std::move(arguments));
    names["returns"] = of_type(function.returns);
    names["result"] = of_type(function.result());
    names["changes"] = function.changes ? names["arguments"][*function.changes] : Json(false);
    return names;
  }

  /// Every name is set, as a template would otherwise find that of the type around it.
  Json of_type(const ValueType& type) {
    const std::string kind = kTypeKindNames.at(static_cast<std::size_t>(type.kind));
    const std::string text = to_string(type);
    Json names{{"type", text},
               {"kind", kind},
               {"id", substitute(text, {{"[]", "_array"}, {"<", "_"}, {",", "_"}, {">", "_end"}})},
               {"is_scalar", type.is_scalar()},
               {"is_node", type.is_node()},
               {"key", type.kind == TypeKind::kMap ? of_type(type.parts[0]) : Json(false)},
               {"element", type.parts.empty() ? Json(false) : of_type(type.element())}};
    for (const std::string other : kTypeKindNames) names["is_" + other] = other == kind;
    for (const TypeTable& table : driver_.types) names[table.name] = spell(table, names);
    if (std::ranges::count(all_types_, names) == 0) all_types_.push_back(names);
    return names;
  }

  /// The type's parts are spelt already.
  [[nodiscard]] std::string spell(const TypeTable& table, const Json& type) const {
    Variables values{{"{id}", type["id"]}};
    for (const std::string part : {"element", "key"}) {
      if (!type[part].is_object()) continue;
      values['{' + part + '}'] = type[part][table.name];
      values['{' + part + ":id}"] = type[part]["id"];
      for (const TypeTable& other : driver_.types)
        values['{' + part + ':' + other.name + '}'] = type[part][other.name];
    }
    for (const TypeTable* source : {&table, driver_.types.data()}) {
      for (const std::string key : {type["type"], type["kind"], Json("other")}) {
        if (source->entries.contains(key)) return substitute(source->entries.at(key), values);
      }
    }
    throw SourceFault(fmt::format("this language has no type for {}; choose another",
                                  type["type"].get<std::string>()));
  }

  const Driver& driver_;
  Pattern name_form_{R"(\w*\{name\}\w*)", "a driver"};
  Json all_types_ = Json::array();  // each after its parts
};

}  // namespace

std::string snake_case(std::string_view name) {
  std::string snake;
  for (std::size_t i = 0; i < name.size(); ++i) {
    // A run of capitals is one word, but for its last: isValidBST, toJSONText.
    const bool ends_run = i + 1 < name.size() && is_letter(name[i + 1]) && !is_capital(name[i + 1]);
    if (i > 0 && is_capital(name[i]) && name[i - 1] != '_' &&
        (!is_capital(name[i - 1]) || ends_run))
      snake += '_';
    snake += static_cast<char>(lower_case(name[i]));
  }
  return snake;
}

std::string pascal_case(std::string_view name) {
  std::string pascal(name);
  pascal[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  return pascal;
}

struct DriverTemplates::Names {
  Json json = Json::object();
  mutable std::optional<mustache::data> data;  // of `json`, until that changes
};

DriverTemplates::DriverTemplates(const Driver& driver, const Signature& signature)
    : place_(driver.place), names_(std::make_unique<Names>()) {
  names_->json = SignatureNames(driver).of_whole(signature);
  set("signature",
      driver.signature.empty() ? to_string(signature) : std::string(trim(fill(driver.signature))));
}

DriverTemplates::DriverTemplates(std::string place)
    : place_(std::move(place)), names_(std::make_unique<Names>()) {}

DriverTemplates::~DriverTemplates() = default;

void DriverTemplates::set(const std::string& name, const std::string& value) {
  names_->json[name] = value;
  names_->data.reset();
}

void DriverTemplates::set_flag(const std::string& name) {
  names_->json[name] = true;
  names_->data.reset();
}

void DriverTemplates::set_has(const std::string& name, bool value) {
  names_->json["has"][name] = value;
  names_->data.reset();
}

void DriverTemplates::set_found(const std::string& name,
                                const std::vector<std::vector<std::string>>& matches) {
  Json list = Json::array();
  for (const std::vector<std::string>& groups : matches) {
    Json& match = list.emplace_back(Json::object());
    for (const std::string& group : groups) match.emplace(std::to_string(match.size()), group);
  }
  names_->json["found"][name] = numbered(std::move(list));
  set_has(name, !matches.empty());
}

std::string DriverTemplates::fill(const std::string& text, const Variables& more) const {
  if (text.find("<%") == std::string::npos) return text;
  // Braces are too common in code to mark tags.
  mustache::mustache parsed("{{=<% %>=}}" + text);
  parsed.set_custom_escape([](const std::string& value) { return value; });
  if (!names_->data) names_->data.emplace(to_mustache(names_->json));
  const mustache::data own = to_mustache(more);
  mustache::context<std::string> context(&*names_->data);
  context.push(&own);
  std::string filled = parsed.render(context);
  if (!parsed.is_valid())
    throw InputError(fmt::format("{}: a template is faulty: {}", place_, parsed.error_message()));
  return filled;
}

std::string DriverTemplates::json() const {
  // Only what a running driver needs, since it reads this for every test.
  const auto of_function = [](const Json& function) {
    Json types = Json::array();
    for (const Json& argument : function["arguments"]) types.push_back(argument["type"]);
    return Json{
        {"name", function["name"]},
        {"safe_name", function["safe_name"]},
        {"snake_name", function["snake_name"]},
        {"arguments", types},
        {"returns", function["returns"]["type"]},
        {"changes", function["changes"].is_object() ? function["changes"]["index"] : Json()}};
  };
  Json signature = of_function(names_->json);
  signature["methods"] = Json::array();
  for (const Json& method : names_->json["methods"])
    signature["methods"].push_back(of_function(method));
  return signature.dump();
}

}  // namespace judge::language
