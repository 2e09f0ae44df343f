#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "formats/glob.hpp"
#include "formats/judge_yaml/load.hpp"
#include "formats/package.hpp"

namespace judge::formats {
namespace {

constexpr std::size_t kLongestName = 200;

/// Stored problems rely on this rule: the same command and index must always give the same seed.
std::uint32_t seed_for(const std::vector<std::string>& command, long index) {
  const Digest digest =
      Hasher().add_bytes(fmt::format("{}\n{}", join(command, " "), index)).finish();
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < 4; ++i) bits = bits << 8 | digest[i];
  return bits % 0x7fff'ffff + 1;
}

/// The same whatever the layout and the order of the keys. Seeds depend on it.
std::string canonical_text(const Yaml& node) {
  if (node.is_scalar()) return replace_all(node.text(), " ", "");
  std::vector<std::string> parts;
  if (node.is_map()) {
    for (const auto& [key, value] : node.entries())
      parts.push_back(key.text() + ':' + canonical_text(value));
    std::ranges::sort(parts);
  } else {
    std::ranges::transform(node.items(), std::back_inserter(parts), canonical_text);
  }
  return '{' + join(parts, ",") + '}';
}

/// Other words in braces are the generator's own business.
void reject_misspelt_placeholder(const Yaml& run) {
  const std::vector<std::string> known{"{seed}", "{index}"};
  const std::vector<std::string> pieces = split(run.text(), '{');
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    const std::string word = '{' + pieces[i].substr(0, pieces[i].find('}') + 1);
    if (std::ranges::count(known, word) > 0) continue;
    if (const std::string* meant = closest(word, known)) {
      run.fail(fmt::format("unknown placeholder {}; did you mean {}?", quote(word), *meant));
    }
  }
}

InlineText with_line_end(std::string text) {
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return {std::move(text)};
}

std::optional<fs::path> answer_beside(const fs::path& input) {
  for (const char* extension : {".ans", ".out", ".a"}) {
    const fs::path replaced = fs::path(input).replace_extension(extension);
    for (const fs::path& answer : {replaced, fs::path(input.string() + extension)}) {
      if (answer != input && is_there(answer)) return answer;
    }
  }
  return std::nullopt;
}

/// A map changes those of the validators that it names, and anything else those of all.
void read_arguments_by_name(const Yaml& node,
                            std::map<std::string, std::vector<std::string>>& all) {
  if (!node.is_map()) {
    all = {{TestSettings::kEveryValidator, read_words(node)}};
    return;
  }
  for (const auto& [name, words] : node.entries()) all[name.text()] = read_words(words);
}

class TestListReader {
 public:
  TestListReader(Group& group, const Problem& problem, const TestDefaults& defaults,
                 std::size_t& count)
      : group_(group), problem_(problem), defaults_(defaults), count_(count) {}

  void read_entry(const Yaml& node) {
    node.allow_keys("a test", TestDefaults::keys_and({"name", "input", "answer", "run", "count",
                                                      "files", "random", "seed", "weight"}));
    own_ = defaults_.read(node, problem_);
    const auto weight = node.find("weight");
    weight_ = weight ? weight->number(0, 1e9) : 1;
    if (node.find("input")) {
      allow_only(node, "input", {"name", "answer"});
      add(node, given_name(node), read_typed_input(node.at("input"), problem_), given_answer(node));
    } else if (node.find("run")) {
      allow_only(node, "run", {"name", "count", "answer"});
      read_generated(node);
    } else if (node.find("files")) {
      allow_only(node, "files", {"name", "binary"});
      read_files(node);
    } else if (node.find("random")) {
      allow_only(node, "random", {"name", "count", "seed"});
      read_random(node);
    } else {
      node.fail(R"(a test needs one of "input", "files", "run" and "random")");
    }
  }

 private:
  static void allow_only(const Yaml& node, const std::string& kind,
                         const std::vector<std::string>& others) {
    for (const auto& [key, value] : node.entries()) {
      const bool is_shared =
          !is_one_of(key.text(), "name input answer run count files random seed binary");
      if (is_shared || key.text() == kind || std::ranges::count(others, key.text()) > 0) continue;
      key.fail(fmt::format("{} does not go with {}; remove it, or start another test with \"- \"",
                           quote(key.text()), quote(kind)));
    }
  }

  static std::string given_name(const Yaml& node) {
    const auto name = node.find("name");
    return name ? read_name(*name) : "";
  }

  [[nodiscard]] std::optional<DataSource> given_answer(const Yaml& node) const {
    const auto answer = node.find("answer");
    if (!answer) return std::nullopt;
    return read_typed_answer(*answer, problem_);
  }

  void read_generated(const Yaml& node) {
    const Yaml run = node.at("run");
    const std::vector<std::string> command = run.parse(split_command);
    if (command.empty()) run.fail("the command is empty; start it with a generator's name");
    if (!problem_.authoring.generators.contains(command[0]))
      fail_unknown_generator(run, command[0]);
    reject_misspelt_placeholder(run);
    for (long index = 1; index <= count_in(node); ++index) {
      const std::map<std::string, std::string> values{
          {"{seed}", std::to_string(seed_for(command, index))}, {"{index}", std::to_string(index)}};
      GeneratorCall call{command[0]};
      for (std::size_t i = 1; i < command.size(); ++i) {
        call.arguments.push_back(substitute(command[i], values));
        if (run.text().find("{seed}") != std::string::npos)
          call.unseeded.push_back(replace_all(command[i], "{index}", std::to_string(index)));
      }
      add(node, name_in_series(node, index), std::move(call), given_answer(node));
    }
  }

  void read_random(const Yaml& node) {
    const Yaml constraints = node.at("random");
    const Description description = read_narrowed(group_.description, constraints);
    const auto series = node.find("seed");
    const std::vector<std::string> words{"random", canonical_text(constraints),
                                         series ? series->text() : ""};
    for (long index = 1; index <= count_in(node); ++index) {
      add(node, name_in_series(node, index),
          RandomDraw{description, seed_for(words, index), static_cast<unsigned>(index - 1)},
          std::nullopt);
    }
  }

  static long count_in(const Yaml& node) {
    const auto count = node.find("count");
    return count ? count->integer(1, 100'000) : 1;
  }

  static std::string name_in_series(const Yaml& node, long index) {
    const std::string name = given_name(node);
    return node.find("count") && !name.empty() ? fmt::format("{}-{:02}", name, index) : name;
  }

  [[noreturn]] void fail_unknown_generator(const Yaml& run, const std::string& name) const {
    std::vector<std::string> known;
    known.reserve(problem_.authoring.generators.size());
    for (const auto& generator : problem_.authoring.generators) known.push_back(generator.first);
    run.fail(fmt::format("unknown generator {}; {}", quote(name),
                         known.empty() ? "name it under \"generators\"" : suggest(name, known)));
  }

  void read_files(const Yaml& node) {
    const bool binary = own_.binary;
    const std::string name = given_name(node);
    for (const Yaml& pattern : node.at("files").items()) {
      for (const fs::path& input : inputs_matching(pattern, problem_)) {
        std::optional<DataSource> answer;
        if (const auto path = answer_beside(input)) answer = DataFile{*path, binary};
        add(pattern, name.empty() ? name_for(input) : name, DataFile{input, binary},
            std::move(answer));
      }
    }
  }

  /// The file's stem, after as many of its folders as it takes to tell it from earlier tests.
  [[nodiscard]] std::string name_for(const fs::path& input) const {
    std::string name = input.stem();
    fs::path folder =
        input.lexically_relative(problem_.origin.folder.empty() ? "." : problem_.origin.folder);
    while (names_.contains(name) && (folder = folder.parent_path()).has_filename()) {
      name = fmt::format("{}-{}", folder.filename().string(), name);
    }
    return names_.contains(name) ? input.filename().string() : name;
  }

  void add(const Yaml& node, std::string name, DataSource input, std::optional<DataSource> answer) {
    for (std::size_t number = group_.tests.size() + 1; name.empty(); ++number) {
      name = fmt::format("{:02}", number);
      if (names_.contains(name)) name.clear();
    }
    const std::string full_name = group_.name + '/' + name;
    if (!names_.insert(name).second) {
      node.fail(fmt::format("two tests are named {}; give one another name", quote(full_name)));
    }
    if (!answer && !problem_.authoring.reference && problem_.judging.has_plain_answers()) {
      const auto* file = std::get_if<DataFile>(&input);
      node.fail(
          fmt::format("test {} has no answer and the problem has no reference; {}, or add "
                      "\"reference\"",
                      full_name,
                      file != nullptr ? "put a .ans, .out or .a file beside " + file->path.string()
                                      : "give it an \"answer\""));
    }
    add_test(group_,
             {name, std::move(input), std::move(answer), node.place(), weight_, own_.settings},
             count_);
  }

  Group& group_;
  const Problem& problem_;
  const TestDefaults& defaults_;
  std::size_t& count_;
  std::set<std::string> names_;
  TestDefaults own_;  // of the entry that is being read
  double weight_ = 1;
};

}  // namespace

InlineText read_typed_input(const Yaml& node, const Problem& problem) {
  const Signature* function = problem.judging.function();
  return with_line_end(function ? read_function_input(node, *function) : node.text());
}

InlineText read_typed_answer(const Yaml& node, const Problem& problem) {
  const Signature* function = problem.judging.function();
  return with_line_end(function ? read_function_answer(node, *function) : node.text());
}

std::vector<fs::path> inputs_matching(const Yaml& pattern, const Problem& problem) {
  std::vector<fs::path> inputs = glob(problem.origin.folder, read_path(pattern, problem));
  // A broad pattern such as data/* also matches answers and folders.
  std::erase_if(inputs, [&](const fs::path& path) {
    return is_one_of(path.extension().string(), ".ans .out .a") || is_folder(path);
  });
  if (inputs.empty()) {
    pattern.fail(
        fmt::format("{} matches no input file; patterns start at the folder of this "
                    "file, and look like data/*.in",
                    quote(pattern.text())));
  }
  return inputs;
}

std::string read_name(const Yaml& node) {
  const std::string& name = node.text();
  const auto is_bad = [](const std::string& part) {
    return part.empty() || part.size() > kLongestName || part.starts_with('.');
  };
  if (std::ranges::any_of(split(name, '/'), is_bad) ||
      name.find_first_of("\\\n\t") != std::string::npos || printable(name) != name) {
    node.fail(
        fmt::format("{} cannot be a file name; use 1 to {} bytes, with no control character and no "
                    "dot or slash first",
                    quote(name), kLongestName));
  }
  return name;
}

std::vector<std::string> TestDefaults::keys_and(std::vector<std::string> others) {
  others.insert(others.end(), {"binary", "checker", "arguments", "checker_arguments",
                               "validator_arguments", "answer_validator_arguments", "work_files"});
  return others;
}

TestDefaults TestDefaults::read(const Yaml& map, const Problem& problem) const {
  TestDefaults own = *this;
  if (const auto node = map.find("binary")) own.binary = node->boolean();
  if (const auto node = map.find("arguments")) own.settings.arguments = read_words(*node);
  if (const auto node = map.find("checker_arguments")) {
    if (!problem.judging.output_validator())
      node->fail("only a program takes arguments; give a comparer its options under \"checker\"");
    own.settings.checker_arguments = read_words(*node);
  }
  if (const auto node = map.find("checker")) {
    if (names_a_program(*node) || problem.judging.output_validator())
      node->fail(
          "only a comparer can differ from test to test; give a program \"checker_arguments\"");
    own.settings.comparer = read_comparer(*node);
  }
  if (const auto node = map.find("validator_arguments"))
    read_arguments_by_name(*node, own.settings.validator_arguments);
  if (const auto node = map.find("answer_validator_arguments"))
    read_arguments_by_name(*node, own.settings.answer_validator_arguments);
  if (const auto node = map.find("work_files")) {
    own.settings.files = files_below(problem.origin.folder / read_path(*node, problem));
    if (own.settings.files.empty())
      node->fail(quote(node->text()) + " is no folder with files; name one");
  }
  return own;
}

void read_tests(const Yaml& list, Group& group, const Problem& problem,
                const TestDefaults& defaults, std::size_t& count) {
  if (list.items().empty()) list.fail("there are no tests in this list; add one");
  TestListReader reader(group, problem, defaults, count);
  for (const Yaml& entry : list.items()) reader.read_entry(entry);
}

}  // namespace judge::formats
