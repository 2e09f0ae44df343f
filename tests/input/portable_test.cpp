#include <fmt/core.h>

#include "base/text.hpp"
#include "check/function_inputs.hpp"
#include "descriptions.hpp"
#include "input/random.hpp"
#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

// What the shared table lacks. Each is tried as it is, and with each of its constraints.
const char* const kFurtherProblems = R"yaml(
- input: [{n: 1..7}, {t: {tree: n, base: 0}}]
  constraints: [{t: {shape: path}}, {t: {shape: star}}, {t: {shape: binary}}, {t: {shape: broom}}]
- input: [{n: 7..10}, {t: {tree: n}}]
  constraints: [{t: {shape: caterpillar}}]
- input: [{n: 0..5, m: 0..6}, {g: {graph: n, edges: m, loops: true, parallel: true, weights: {real: 0..1, decimals: 1}}}]
  constraints: [{g: {loops: false}}, {g: {parallel: false}}, {g: {connected: true, weights: 0.5..1}}, {g: {acyclic: true, edges: 2..3}}]
- input: [{n: 2..4}, {g: {graph: n, edges: 0..5, directed: true, parallel: true, weights: {w: {choice: {a: {x: 0..1}, b: {}}}}}}]
  constraints: [{g: {acyclic: true}}, {g: {connected: true, parallel: false}}]
- input: [{x: {real: -1..1, decimals: 2, fixed: true, not: 0}}, {y: {real: -0.3..0.3, decimals: 1, count: 0..4, not: [x, 0.1]}}]
  constraints: [{y: {distinct: true}}, {x: 0..0.5, y: {sorted: descending, count: 2..3}}]
- input: [{x: {real: -9.223372036854775807..9.223372036854775807, decimals: 18}}, {y: {real: 0..1, matrix: [1..2, 2]}}]
- input: [{a: -3..3, b: -3..3}, {c: "a/b-1..max(a, b)*2+9"}, {d: "a^b..a^b+1"}, {e: "-9..min(a-b, 2)"}]
- input: [{b: 0..1}, {c: 0..6/b}]
- input: [{b: 0..1}, {c: {int: 0..6/b, count: 0..1}}]
- input: [{n: 0..200}, {a: "0..min(2^n, 100)", b: "0..2^n/2^100", c: "(0-3)^n..5", d: "0..2^n-2^n+1"}]
- input: [{s: {string: 2..6, of: ab, counts: {a: 1..2, b: 0..3}}}, {}, {w: {string: 1..2, of: a-c, count: len(s)}}, {k: len(w)}]
  constraints: [{s: {counts: {a: 2}}}, {w: {sorted: true}}, {w: {of: ab, sorted: descending, distinct: true}}, {s: 3}]
- input: [{n: 0..2, s: {string: n}, k: 0..1, t: {string: 0..3, of: ' "\a'}}, {v: {string: 0..2, of: "a ", count: 0..3, vertical: true}}]
- input: [{g: {grid: [1..3, 0..3], of: ". #", counts: {"#": 0..2}}}]
  constraints: [{g: {distinct: true}}, {g: {sorted: true}}]
- input: [{w: {string: 1..2, of: ab, matrix: [2, 1..2]}}, {m: {int: 1..9, matrix: [0..3, 0..3], distinct: true}}]
- input: [{c: {choice: [x, "1", é, 'a"\'], count: 0..3}}, {n: 0..4}, {permutation: n, vertical: true}]
  constraints: [{c: [x, é]}, {c: {distinct: true}}]
- input: [{a: {int: 0..3, count: 4, index: i, not: i}}, {r: {repeat: 0..4, index: j, lines: [{x: 1..j, b: {int: j..k+j, count: x, index: k}}]}}]
- input: [{r: {repeat: 1..4, lines: [{x: 0..1, s: {string: 1..2, of: ab}, c: {choice: [p, q]}}], distinct: [x, s], total: {x: 1..3, s: 6}}}]
  constraints: [{r: {distinct: [s]}}, {r: {repeat: 2..3, total: {s: 4}}}]
- input: [{r: {repeat: 0..3, values: {x: 0..2, y: {real: 0..1, decimals: 1}}, distinct: true}}, {repeat: 2, until: "0 0", lines: [{a: 0..1, b: 0..1}]}, {q: {repeat: 0..2, until: "", lines: [{z: 1..2}]}}]
- input: [{t: 0..3, n: 0..1}, {repeat: t, lines: [{repeat: n, lines: [{x: 0..9}]}]}, {e: 0..1}]
)yaml";

// Each line of its input is the number of a description, and a text in hexadecimal.
const char* const kHarness = R"python(
import json, sys
import described_arguments, described_validator

descriptions = json.load(open("descriptions.json"))
for line in sys.stdin:
    place, _, text = line.partition(" ")
    nodes = descriptions[int(place)]["nodes"]
    is_function = any(node.get("argument") is not None for node in nodes)
    find_fault = (described_arguments if is_function else described_validator).find_fault
    print(find_fault(descriptions[int(place)], bytes.fromhex(text.strip())) or "valid")
)python";

/// A description, and the wider one whose inputs often just miss it.
struct Subject {
  Description description;
  Description wider;
};

std::vector<Subject> portable_subjects() {
  std::vector<Subject> subjects;
  for (const auto* table : {&problems(), &structures()}) {
    for (const auto& problem : *table) subjects.push_back({problem.second, problem.second});
  }
  const Yaml further = parse_yaml(kFurtherProblems, "further.yaml");
  for (const Yaml& problem : further.items()) {
    const Description whole = described(problem.at("input"));
    subjects.push_back({whole, whole});
    const auto constraints = problem.find("constraints");
    if (!constraints) continue;
    for (const Yaml& each : constraints->items())
      subjects.push_back({input::narrow(whole, each), whole});
  }
  return subjects;
}

/// In its last digit, so that reals and the ends of 64 bits move too.
std::string moved_by_one(std::string word, bool grows) {
  for (std::size_t i = word.size(); i-- > 0;) {
    if (!is_digit(word[i])) continue;
    if (word[i] != (grows ? '9' : '0')) {
      word[i] = static_cast<char>(word[i] + (grows ? 1 : -1));
      return word.starts_with('0') && is_digit(word[1]) ? word.substr(1) : word;
    }
    word[i] = grows ? '0' : '9';
  }
  return grows ? word.insert(word.starts_with('-') ? 1 : 0, "1") : "-1";
}

void drop_repeat_or_swap(Words& pieces, input::Random& random) {
  const std::size_t place = random.below(pieces.size());
  const std::string other = random.one_of(pieces);
  switch (random.below(4)) {
    case 0:
      pieces.erase(pieces.begin() + place);
      break;
    case 1:
      pieces.insert(pieces.begin() + place, other);
      break;
    case 2:
      pieces[place] = other;
      break;
    default:
      std::swap(pieces[place], pieces[random.below(pieces.size())]);
  }
}

std::string edited(std::string text, input::Random& random) {
  static const std::string kBytes = std::string("  \n\n\r\t\f0019-+._eab#S\x85\xa0\xb2") + '\0';
  static const Words kOddWords = split(
      "|0|1|2|-0|00|+1|1_0|0.0|-0.0|1.|.5|1e0|0.10|-9223372036854775808|9223372036854775808|"
      "-9.223372036854775808|-92233720368547758080",
      '|');
  const std::uint64_t kind = random.below(10);
  if (kind < 2) {
    const std::size_t place = random.below(text.size() + 1);
    const std::size_t removed = random.below(2);
    const std::size_t added = random.below(2);
    return text.replace(place, removed, std::max(added, 1 - removed), random.one_of(kBytes));
  }
  Words lines = split(text, '\n');
  if (kind < 4) {
    drop_repeat_or_swap(lines, random);
    return join(lines, "\n");
  }
  std::string& line = lines[random.below(std::max<std::size_t>(lines.size() - 1, 1))];
  Words words = split(line, ' ');
  std::string& word = words[random.below(words.size())];
  if (kind == 4) {
    word = random.one_of(kOddWords);
  } else if (kind < 8) {
    word = moved_by_one(word, random.one_in(2));
  } else {
    drop_repeat_or_swap(words, random);
  }
  line = join(words, " ");
  return join(lines, "\n");
}

/// Drawn inputs, and each of them after one or two edits.
Words inputs_near(const Subject& subject, input::Random& random) {
  Words texts;
  for (unsigned index = 0; index < 24; ++index) {
    input::DrawOptions options{random.bits(), index / 2};
    if (index % 3 == 2) options.size_budget = 4;
    std::string drawn =
        input::draw_input(index % 2 == 0 ? subject.description : subject.wider, options);
    if (subject.description->function) drawn = replace_all(drawn, ",", ", ");
    texts.push_back(drawn);
    for (int edit = 0; edit < 20; ++edit) {
      const std::string once = edited(drawn, random);
      texts.push_back(edit % 4 == 0 ? edited(once, random) : once);
    }
  }
  // Another validator checks a function's types, and JSON has more ways to write 0 and a blank.
  const auto& function = subject.description->function;
  std::erase_if(texts, [&](const std::string& text) {
    return function &&
           (text.find("-0") != std::string::npos || text.find('\f') != std::string::npos ||
            check::find_argument_fault(*function, memory_file(text)));
  });
  return texts;
}

std::string in_hexadecimal(std::string_view text) {
  std::string digits;
  for (const char byte : text) {
    for (const int shift : {4, 0}) digits += "0123456789abcdef"[(byte >> shift) & 15];
  }
  return digits;
}

void install_validator(CommandLine& python, const Words& descriptions) {
  python.program = "python3";
  for (const char* script : {"described_validator.py", "described_arguments.py"})
    python.files.write(script,
                       read_whole(open_file(source_folder() / "judge/runtime/adapters" / script)));
  python.files.write("descriptions.json", "[" + join(descriptions, ",") + "]");
}

TEST(PortableValidator, AgreesOnDrawnAndEditedInputs) {
  struct Trial {
    std::size_t subject;
    std::string text;
    std::optional<input::InputFault> fault;
  };
  CommandLine python;
  input::Random random(1);
  Words descriptions;
  std::vector<Trial> trials;
  for (const Subject& subject : portable_subjects()) {
    for (const std::string& text : inputs_near(subject, random)) {
      trials.push_back(
          {descriptions.size(), text, input::find_input_fault(subject.description, text)});
      python.input += fmt::format("{} {}\n", descriptions.size(), in_hexadecimal(text));
    }
    descriptions.push_back(input::portable_json(subject.description));
  }
  install_validator(python, descriptions);
  const Finished finished = python.run({"-c", kHarness});
  ASSERT_EQ(finished.exit_code, 0) << finished.err;
  const Words verdicts = split(trim(finished.out), '\n');
  ASSERT_EQ(verdicts.size(), trials.size());
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const Trial& trial = trials[i];
    ASSERT_EQ(verdicts[i] == "valid", !trial.fault)
        << descriptions[trial.subject] << "\ninput:\n"
        << printable(trial.text) << "\nscript: " << verdicts[i]
        << "\njudge: " << (trial.fault ? trial.fault->message : "valid");
  }
  // Agreement says little unless both verdicts are common.
  const auto valid = static_cast<std::size_t>(std::ranges::count(verdicts, "valid"));
  EXPECT_GT(std::min(valid, trials.size() - valid), trials.size() / 10);
  RecordProperty("agreed", fmt::format("{}, of which {} valid", trials.size(), valid));
}

TEST(PortableValidator, AnswersWithTheExitCodesOfIcpc) {
  const std::string array = "[{n: 1..9}, {a: {int: 1..9, count: n}}]";
  CommandLine python;
  install_validator(python, {input::portable_json(described(array)),
                             input::portable_json(described(array, "{a: 1..5}"))});
  python.input = "2\n1 7\n";
  const std::string script = python.files / "described_validator.py";
  EXPECT_EQ(python.run({script}).exit_code, 42);
  EXPECT_EQ(python.run({script, "other", "constraints=1"}).exit_code, 42);
  const Finished refused = python.run({script, "constraints=1", "other"});
  EXPECT_EQ(refused.exit_code, 43);
  EXPECT_EQ(refused.err, "line 2: a is 7, but must be at most 5\n");
}

}  // namespace
}  // namespace judge::test
