#include "evaluate/test_case.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"

namespace judge {

std::string TestData::identity_of_input() const {
  Hasher hasher;
  hasher.add_field(input.hash);
  hasher.add_field(identity_of(settings->arguments));
  for (const auto& [name, blob] : files) hasher.add_field(name).add_field(blob.hash);
  return hasher.finish_hex();
}

std::string TestData::identity() const {
  Hasher hasher;
  hasher.add_field(identity_of_input()).add_field(answer.hash).add_field(fmt::format("{}", points));
  hasher.add_field(settings->comparer ? identity_of(*settings->comparer) : "");
  for (const std::string& word : settings->checker_arguments) hasher.add_field(word);
  return hasher.finish_hex();
}

RunRequest TestData::equip(RunRequest request, const Store& store) const {
  request.command.insert(request.command.end(), settings->arguments.begin(),
                         settings->arguments.end());
  for (const auto& [name, blob] : files) place_file(request, name, store.path_of(blob), blob.size);
  return request;
}

std::string identity_of(const Comparer& comparer) {
  return fmt::format("{} {} {} {} {} {}", static_cast<int>(comparer.kind), comparer.ignore_case,
                     comparer.tolerance.value_or(-1), comparer.absolute.value_or(-1),
                     comparer.relative.value_or(-1), static_cast<int>(comparer.spacing));
}

}  // namespace judge
