#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "load/glob.hpp"
#include "load/judge_yaml.hpp"

namespace judge {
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

InlineText read_inline(const Yaml& node) {
  std::string text = node.text();
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return {text};
}

std::optional<fs::path> answer_beside(const fs::path& input) {
  std::error_code ignored;
  for (const char* extension : {".ans", ".out", ".a"}) {
    const fs::path replaced = fs::path(input).replace_extension(extension);
    for (const fs::path& answer : {replaced, fs::path(input.string() + extension)}) {
      if (answer != input && fs::exists(fs::symlink_status(answer, ignored))) return answer;
    }
  }
  return std::nullopt;
}

class TestListReader {
 public:
  TestListReader(const std::string& group, const Problem& problem, bool binary, std::size_t most)
      : group_(group), problem_(problem), binary_(binary), most_(most) {}

  void read_entry(const Yaml& node) {
    refuse_unsupported(node, {"random"});
    node.allow_keys("a test", {"name", "input", "answer", "run", "count", "files", "binary"});
    if (node.find("input")) {
      allow_only(node, "input", {"name", "answer"});
      add(node, given_name(node), read_inline(node.at("input")), given_answer(node));
    } else if (node.find("run")) {
      allow_only(node, "run", {"name", "count", "answer"});
      read_generated(node);
    } else if (node.find("files")) {
      allow_only(node, "files", {"binary"});
      read_files(node);
    } else {
      node.fail(R"(a test needs one of "input", "files" and "run")");
    }
  }

  std::vector<Test> take_tests() { return std::move(tests_); }

 private:
  static void allow_only(const Yaml& node, const std::string& kind,
                         const std::vector<std::string>& others) {
    for (const auto& [key, value] : node.entries()) {
      if (key.text() == kind || std::ranges::count(others, key.text()) > 0) continue;
      key.fail(fmt::format("{} does not go with {}; remove it, or start another test with \"- \"",
                           quote(key.text()), quote(kind)));
    }
  }

  static std::string given_name(const Yaml& node) {
    const auto name = node.find("name");
    return name ? read_name(*name) : "";
  }

  static std::optional<DataSource> given_answer(const Yaml& node) {
    if (const auto answer = node.find("answer")) return read_inline(*answer);
    return std::nullopt;
  }

  void read_generated(const Yaml& node) {
    const Yaml run = node.at("run");
    const std::vector<std::string> command = run.parse(split_command);
    if (command.empty()) run.fail("the command is empty; start it with a generator's name");
    if (!problem_.generators.contains(command[0])) fail_unknown_generator(run, command[0]);
    reject_misspelt_placeholder(run);
    const auto count_node = node.find("count");
    const long count = count_node ? count_node->integer(1, 100'000) : 1;
    const std::string name = given_name(node);
    for (long index = 1; index <= count; ++index) {
      const std::map<std::string, std::string> values{
          {"{seed}", std::to_string(seed_for(command, index))}, {"{index}", std::to_string(index)}};
      GeneratorCall call{command[0]};
      for (std::size_t i = 1; i < command.size(); ++i) {
        call.arguments.push_back(substitute(command[i], values));
      }
      const bool is_numbered = count_node && !name.empty();
      add(node, is_numbered ? fmt::format("{}-{:02}", name, index) : name, std::move(call),
          given_answer(node));
    }
  }

  [[noreturn]] void fail_unknown_generator(const Yaml& run, const std::string& name) const {
    std::vector<std::string> known;
    known.reserve(problem_.generators.size());
    for (const auto& generator : problem_.generators) known.push_back(generator.first);
    run.fail(fmt::format("unknown generator {}; {}", quote(name),
                         known.empty() ? "name it under \"generators\"" : suggest(name, known)));
  }

  void read_files(const Yaml& node) {
    const auto binary_node = node.find("binary");
    const bool binary = binary_node ? binary_node->boolean() : binary_;
    for (const Yaml& pattern : node.at("files").items()) {
      for (const fs::path& input : inputs_matching(pattern)) {
        std::optional<DataSource> answer;
        if (const auto path = answer_beside(input)) answer = DataFile{*path, binary};
        add(pattern, printable(name_for(input)), DataFile{input, binary}, std::move(answer));
      }
    }
  }

  [[nodiscard]] std::vector<fs::path> inputs_matching(const Yaml& pattern) const {
    std::vector<fs::path> inputs = glob(problem_.folder, pattern.text());
    // A broad pattern such as data/* also matches answers and folders.
    std::erase_if(inputs, [&](const fs::path& path) {
      std::error_code ignored;
      const fs::path extension = path.extension();
      return extension == ".ans" || extension == ".out" || extension == ".a" ||
             fs::is_directory(path, ignored);
    });
    if (inputs.empty()) {
      pattern.fail(
          fmt::format("{} matches no input file; patterns start at the folder of this "
                      "file, and look like data/*.in",
                      quote(pattern.text())));
    }
    return inputs;
  }

  /// The file's stem, after as many of its folders as it takes to tell it from earlier tests.
  [[nodiscard]] std::string name_for(const fs::path& input) const {
    std::string name = input.stem();
    fs::path folder = input.lexically_relative(problem_.folder.empty() ? "." : problem_.folder);
    while (names_.contains(name) && (folder = folder.parent_path()).has_filename()) {
      name = fmt::format("{}-{}", folder.filename().string(), name);
    }
    return names_.contains(name) ? input.filename().string() : name;
  }

  void add(const Yaml& node, std::string name, DataSource input, std::optional<DataSource> answer) {
    if (tests_.size() == most_) node.fail("a problem can have at most 100,000 tests; use fewer");
    for (std::size_t number = tests_.size() + 1; name.empty(); ++number) {
      name = fmt::format("{:02}", number);
      if (names_.contains(name)) name.clear();
    }
    const std::string full_name = group_ + '/' + name;
    if (!names_.insert(name).second) {
      node.fail(fmt::format("two tests are named {}; give one another name", quote(full_name)));
    }
    if (!answer && !problem_.reference && problem_.has_plain_answers()) {
      const auto* file = std::get_if<DataFile>(&input);
      node.fail(
          fmt::format("test {} has no answer and the problem has no reference; {}, or add "
                      "\"reference\"",
                      full_name,
                      file != nullptr ? "put a .ans, .out or .a file beside " + file->path.string()
                                      : "give it an \"answer\""));
    }
    tests_.push_back({full_name, std::move(input), std::move(answer), node.place()});
  }

  const std::string& group_;
  const Problem& problem_;
  bool binary_;
  std::size_t most_;
  std::set<std::string> names_;
  std::vector<Test> tests_;
};

}  // namespace

std::string read_name(const Yaml& node) {
  const std::string& name = node.text();
  if (name.empty() || name.size() > kLongestName || name.starts_with('.') ||
      name.find_first_of("/\\\n\t") != std::string::npos || printable(name) != name) {
    node.fail(
        fmt::format("{} cannot be a file name; use 1 to {} bytes, with no slash, no control "
                    "character and no dot first",
                    quote(name), kLongestName));
  }
  return name;
}

std::vector<Test> read_tests(const Yaml& list, const std::string& group, const Problem& problem,
                             bool binary, std::size_t tests_left) {
  if (list.items().empty()) list.fail("there are no tests in this list; add one");
  TestListReader reader(group, problem, binary, tests_left);
  for (const Yaml& entry : list.items()) reader.read_entry(entry);
  return reader.take_tests();
}

}  // namespace judge
