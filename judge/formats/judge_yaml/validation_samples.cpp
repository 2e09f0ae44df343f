// The inputs and outputs that a setter lists to put the validators and the checker to the test.

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/judge_yaml/load.hpp"

namespace judge::formats {
namespace {

class SampleListReader {
 public:
  SampleListReader(std::string key, Problem& problem, bool is_binary)
      : key_(std::move(key)), problem_(problem), is_binary_(is_binary) {}

  void read_entry(const Yaml& node) {
    std::vector<std::string> keys{"name", "input", "files", "group"};
    if (has_outputs_) keys.insert(keys.end(), {"answer", "output"});
    node.allow_keys("an entry of " + key_, TestDefaults::keys_and(keys));
    if (has_outputs_ && !problem_.judging.has_plain_answers())
      node.fail(
          "an interactor or several passes leave no one output to check; declare a submission");
    if (node.find("input").has_value() == node.find("files").has_value())
      node.fail(R"(this needs either "input" or "files")");

    ValidationSample sample{.test = {.place = node.place()},
                            .is_valid = key_.starts_with("valid"),
                            .description = problem_.authoring.description};
    TestDefaults defaults{is_binary_};
    if (const auto name = node.find("group")) {
      const Group& group = find_group(*name);
      sample.group = group.name;
      sample.description = group.description;
      defaults.settings = group.tests[0].settings;
    }
    defaults = defaults.read(node, problem_);
    sample.test.settings = defaults.settings;
    if (node.find("files")) return read_files(node, sample, defaults.binary);
    sample.test.input = read_typed_input(node.at("input"), problem_);
    if (const auto answer = node.find("answer"))
      sample.test.answer = read_typed_answer(*answer, problem_);
    if (has_outputs_) sample.output = read_typed_answer(node.at("output"), problem_);
    const auto name = node.find("name");
    add(node, name ? read_name(*name) : fmt::format("{:02}", count_ + 1), std::move(sample));
  }

 private:
  [[nodiscard]] const Group& find_group(const Yaml& name) const {
    std::vector<std::string> names;
    std::ranges::transform(problem_.judging.groups, std::back_inserter(names), &Group::name);
    return problem_.judging.groups[name.choice("group", names)];
  }

  void read_files(const Yaml& node, ValidationSample sample, bool is_binary) {
    for (const char* key : {"name", "answer", "output"}) {
      if (const auto value = node.find(key))
        value->fail(fmt::format(R"("{}" does not go with "files"; remove it)", key));
    }
    for (const Yaml& pattern : node.at("files").items()) {
      for (const fs::path& input : inputs_matching(pattern, problem_)) {
        // Its line ends may be the very thing that makes an input invalid.
        sample.test.input = DataFile{input, is_binary || (!has_outputs_ && !sample.is_valid)};
        if (has_outputs_) read_files_beside(pattern, input, is_binary, sample);
        add(pattern, printable(input.stem().string()), sample);
      }
    }
  }

  static void read_files_beside(const Yaml& pattern, const fs::path& input, bool is_binary,
                                ValidationSample& sample) {
    const fs::path answer = fs::path(input).replace_extension(".ans");
    const fs::path output = fs::path(input).replace_extension(".out");
    if (!is_there(output))
      pattern.fail(fmt::format("{} has no output to check; put {} beside it", input.string(),
                               output.filename().string()));
    sample.output = DataFile{output, true};
    sample.test.answer.reset();
    if (is_there(answer)) sample.test.answer = DataFile{answer, is_binary};
  }

  void add(const Yaml& node, const std::string& name, ValidationSample sample) {
    sample.test.name = key_ + '/' + name;
    if (has_outputs_ && !sample.test.answer && !problem_.authoring.reference)
      node.fail(fmt::format(
          R"({} has no answer and the problem has no reference; give it one, or add "reference")",
          sample.test.name));
    problem_.authoring.validation_samples.push_back(std::move(sample));
    ++count_;
  }

  std::string key_;
  Problem& problem_;
  bool is_binary_;
  bool has_outputs_ = key_.ends_with("outputs");
  std::size_t count_ = 0;
};

}  // namespace

void read_validation_samples(const Yaml& root, Problem& problem) {
  const auto binary = root.find("binary");
  for (const char* key : {"valid_inputs", "invalid_inputs", "valid_outputs", "invalid_outputs"}) {
    const auto list = root.find(key);
    if (!list) continue;
    SampleListReader reader(key, problem, binary && binary->boolean());
    for (const Yaml& entry : list->items()) reader.read_entry(entry);
  }
}

}  // namespace judge::formats
