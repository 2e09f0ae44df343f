#include <fmt/core.h>

#include "base/text.hpp"
#include "input/reader.hpp"

namespace judge::input {
namespace {

/// Reads which methods add an item to the object, take one out, or need one to be there.
void read_growth(const Yaml& item, const std::vector<std::string>& names, Node& call) {
  for (const auto& [key, growth] : {std::pair("adds", 1), {"removes", -1}, {"reads", 0}}) {
    const auto listed = item.find(key);
    if (!listed) continue;
    if (growth <= 0 && !item.find("adds"))
      listed->fail("no call could ever be made to these; list what puts an item in under \"adds\"");
    for (const Yaml& name : listed->items()) {
      Option& method = call.options[name.choice("method", names)];
      method.growth += growth;
      method.needs_item |= growth <= 0;
    }
  }
}

}  // namespace

void DescriptionReader::read_binary_tree(Node& node, const Yaml& settings) {
  settings.allow_keys(node.name,
                      {"tree", "values", "shape", "search", "distinct", "sorted", "not"});
  node.tree_shape = TreeShape::kAny;
  node.sizes = {read_size(settings.at("tree"))};
  node.range.exact = tighten(node.range, settings.at("values"), scope_);
}

/// A repeat of a key and its value.
void DescriptionReader::read_map(Node& node, const Yaml& settings) {
  settings.allow_keys(node.name, {"map", "keys", "values"});
  node.kind = NodeKind::kRepeat;
  node.is_map = true;
  node.sizes = {read_size(settings.at("map"))};
  for (const char* part : {"keys", "values"})
    node.body.push_back(read_value(part, settings.at(part), settings.at(part)));
  Node& key = node.body[0];
  if (!key.is_single() || has_more(key)) fail_at(key, "a key must be a single value");
  key.is_key = key.is_map_key = true;
  node.key_slots = {key.key_slot()};
}

/// A repeat of a choice among the methods.
Node DescriptionReader::read_calls(const Yaml& item) {
  item.allow_keys("the calls", {"calls", "methods", "index", "adds", "removes", "reads"});
  Node calls = new_node("calls", item);
  calls.kind = NodeKind::kRepeat;
  calls.is_calls = true;
  calls.sizes = {read_size(item.at("calls"))};
  read_index(calls, item);

  const Yaml methods = item.at("methods");
  Node call = new_node("methods", methods);
  call.kind = NodeKind::kChoice;
  call.is_call = true;
  Words names;
  for (const Signature& method : description_.function->methods) names.push_back(method.name);
  methods.allow_keys("the methods", names);
  ++depth_;
  for (const std::string& name : names) {
    const auto arguments = methods.find(name);
    if (!arguments)
      methods.fail(
          fmt::format("the method {} is not described; add \"{}: {{}}\", with its arguments",
                      quote(name), name));
    call.options.push_back({name, read_inline(*arguments)});
  }
  --depth_;
  read_growth(item, names, call);
  calls.body.push_back(std::move(call));
  return calls;
}

}  // namespace judge::input
