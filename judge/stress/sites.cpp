#include "stress/sites.hpp"

namespace judge::stress {
namespace {

using input::Element;
using input::Int;
using input::Node;
using input::NodeKind;
using input::Record;
using input::Value;
using input::Wide;

void add_sites(const input::Sequence& nodes, Record& values, Sites& sites);

void add_dimensions(const Node& node, const Value& value, Sites& sites) {
  const std::size_t rows = node.kind == NodeKind::kRepeat || node.kind == NodeKind::kGraph
                               ? value.records.size()
                               : value.rows;
  if (!node.sizes.empty() && !node.sizes[0].exact)
    sites.dimensions.push_back({Dimension::Of::kRows, &value, rows});
  if (value.elements.empty()) return;
  if (node.sizes.size() == 2 && !node.sizes[1].exact)
    sites.dimensions.push_back({Dimension::Of::kColumns, &value, value.elements.size() / rows});
  if (node.kind != NodeKind::kString || node.range.exact) return;
  if (node.is_grid)
    return sites.dimensions.push_back(
        {Dimension::Of::kColumns, &value, value.elements[0].text.size()});
  for (const Element& element : value.elements)
    sites.dimensions.push_back({Dimension::Of::kLetters, &element, element.text.size()});
}

void add_sites(const Node& node, Value& value, Sites& sites) {
  add_dimensions(node, value, sites);
  for (Element& element : value.elements) {
    if (node.kind == NodeKind::kString) {
      for (std::size_t i = 0; i < element.text.size(); ++i)
        sites.scalars.push_back({&node, &element, i});
    } else if (node.kind == NodeKind::kInt && node.is_single() && node.is_size) {
      if (!node.is_length) sites.bounds.push_back({&node, &element});
      sites.dimensions.push_back({Dimension::Of::kSize, &element,
                                  static_cast<std::size_t>(std::max<Int>(element.number, 0))});
    } else if (!input::has_more(node)) {
      sites.scalars.push_back({&node, &element});
    }
  }
  for (Record& record : value.records) {
    add_sites(
        node.kind == NodeKind::kChoice ? node.options[value.elements[0].number].then : node.body,
        record, sites);
  }
}

void add_sites(const input::Sequence& nodes, Record& values, Sites& sites) {
  for (std::size_t i = 0; i < nodes.size(); ++i) add_sites(nodes[i], values[i], sites);
}

}  // namespace

Int Scalar::get() const {
  if (node->kind != NodeKind::kString) return element->number;
  return std::ranges::lower_bound(node->alphabet, element->text[letter]) - node->alphabet.begin();
}

input::IntRange Scalar::limits() const {
  if (node->kind == NodeKind::kString) return input::indices_of(node->alphabet);
  if (node->kind == NodeKind::kChoice) return input::indices_of(node->options);
  return element->limits;
}

Int Scalar::simplest() const {
  const std::size_t blank = node->alphabet.find_first_of(U".0a");
  if (node->kind == NodeKind::kString && blank != std::string::npos) return static_cast<Int>(blank);
  return std::clamp<Int>(0, limits().least, limits().most);
}

void Scalar::set(Wide number) const {
  const auto held = static_cast<Int>(std::clamp<Wide>(number, limits().least, limits().most));
  if (node->kind == NodeKind::kString) {
    element->text[letter] = node->alphabet[held];
  } else {
    element->number = held;
    if (!node->has_fixed_decimals) element->decimals = 0;
  }
}

Sites sites_of(const input::InputDescription& description, Record& values) {
  Sites sites;
  add_sites(description.nodes, values, sites);
  return sites;
}

}  // namespace judge::stress
