#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/embedded_files.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/dmoj/load.hpp"
#include "formats/yaml_writer.hpp"
#include "language/pattern.hpp"

namespace judge::formats {
namespace {

using Json = nlohmann::json;

constexpr auto kUnbuffer =
    "#include <stdio.h>\n__attribute__((constructor)) static void judge_unbuffer(void) { "
    "setvbuf(stdout, 0, _IONBF, 0); }\n";

constexpr auto kSignatureMacro = "#define SIGNATURE_GRADER 1\n";

/// DMOJ reads YAML 1.1, in which "no" is false, 010 is eight and 1e9 is text.
Json scalar_value(const Yaml& node) {
  static const language::Pattern integer("^[-+]?(0[0-7_]*|[1-9][0-9_]*|0x[0-9a-fA-F_]+)$",
                                         "integer");
  static const language::Pattern real(
      R"(^([-+]?[0-9][0-9_]*\.[0-9_]*|\.[0-9][0-9_]*)([eE][-+][0-9]+)?$)", "real");
  const std::string& text = node.text();
  if (!node.node().is_plain || text.size() > 100 || text.find('\n') != std::string::npos)
    return text;
  if (is_one_of(text, "true True TRUE yes Yes YES on On ON")) return true;
  if (is_one_of(text, "false False FALSE no No NO off Off OFF")) return false;
  const std::string digits = replace_all(text, "_", "");
  if (real.is_in(text)) return std::strtod(digits.c_str(), nullptr);
  if (!integer.is_in(text)) return text;
  const Json large = Json::parse(digits, nullptr, false);
  if (large.is_number()) return large.is_number_integer() ? large : Json(digits);
  return std::strtol(digits.c_str(), nullptr, 0);
}

bool is_set(const Yaml& settings, const char* key, bool otherwise) {
  const auto flag = given(settings, key);
  return flag ? flag->boolean() : otherwise;
}

Checker read_bridge(Problem& problem, const Yaml& settings, bool is_interactor) {
  warn_of_unknown_keys(problem, settings,
                       std::string(is_interactor ? "preprocessing_time unbuffered" : "time_limit") +
                           " files lang type flags feedback args_format_string memory_limit "
                           "compiler_time_limit cached treat_checker_points_as_percentage");
  const auto type_node = given(settings, "type");
  const std::string type = type_node ? type_node->text() : "default";
  if (!is_one_of(type, "default testlib coci"))
    refuse(settings.place(), "bridged programs of the type " + quote(type));
  Checker checker{.source = dmoj_program(problem, settings.at("files"), {settings}),
                  .protocol = type == "default" ? Protocol::kDmoj : Protocol::kDmojTestlib,
                  .gives_feedback = is_set(settings, "feedback", true)};
  if (type != "default") {
    if (is_set(settings, "treat_checker_points_as_percentage", false)) checker.points = 100;
    checker.scores_in_test_points = !checker.points;
  }
  if (const auto time = given(settings, is_interactor ? "preprocessing_time" : "time_limit"))
    checker.time = time->duration() +
                   (is_interactor ? problem.judging.limits.setter_time.value() : Duration());
  if (const auto kibibytes = given(settings, "memory_limit"))
    checker.memory = kibibytes->integer(1024, 1L << 30) * kKiB;
  if (is_interactor) checker.arguments = {"{input}", "{answer}"};
  if (is_interactor && type == "testlib") checker.arguments = {"{input}", "/dev/null", "{answer}"};
  if (const auto format = given(settings, "args_format_string")) {
    checker.arguments = format->parse(split_command);
    for (std::string& word : checker.arguments) {
      word = substitute(word, {{"{input_file}", "{input}"},
                               {"{output_file}", is_interactor ? "/dev/null" : "{output}"},
                               {"{answer_file}", "{answer}"}});
    }
  }
  return checker;
}

/// DMOJ's own checkers pass over the arguments of others.
void check_checker_arguments(Problem& problem, const std::string& name, const Yaml& arguments) {
  static const std::map<std::string, std::string> known{
      {"floats", "precision error_mode"},
      {"floatsabs", "precision"},
      {"floatsrel", "precision"},
      {"identical", "pe_allowed"},
      {"linecount", "feedback"},
      {"linematches", "point_distribution filler_lines_required"},
      {"rstripped", "filter_new_line"},
      {"sorted", "split_on"}};
  for (const auto& [key, value] : arguments.entries()) {
    if (!known.contains(name) || !is_one_of(key.text(), known.at(name))) {
      problem.warnings.push_back(fmt::format("{}: the checker {} takes no {}, here or on DMOJ",
                                             key.place(), name, quote(key.text())));
    } else if (key.text() == "split_on") {
      std::ignore = value.choice("split_on", {"lines", "whitespace"});
    }
  }
}

/// For the checkers that one of our comparers equals.
std::optional<Comparer> comparer_for(const std::string& name, const Yaml& arguments) {
  if (name == "identical") return Comparer{.kind = Comparer::Kind::kExact};
  Comparer comparer{.spacing = Comparer::Spacing::kLineBreaks};
  if (name == "standard") return comparer;
  if (!is_one_of(name, "floats floatsabs floatsrel")) return std::nullopt;
  const auto precision = given(arguments, "precision");
  const double tolerance = std::pow(10, precision ? -precision->integer(-30, 30) : -6);
  const auto mode = given(arguments, "error_mode");
  const std::size_t kind = name == "floatsabs"   ? 1
                           : name == "floatsrel" ? 2
                           : mode ? mode->choice("error_mode", {"default", "absolute", "relative"})
                                  : 0;
  if (kind != 2) comparer.absolute = tolerance;
  if (kind != 1) comparer.relative = tolerance;
  return comparer;
}

void check_python_checker(const fs::path& file, const std::string& text) {
  for (const char* word : {"submission_source", "submission_language", "execution_time"}) {
    // Once is the parameter, which need not be used.
    if (text.find(word) != text.rfind(word))
      refuse(file, fmt::format("checkers that look at the {}", word));
  }
  const std::vector<std::string> words = split_words(text);
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (is_one_of(words[i - 1], "from import") && words[i].starts_with("dmoj.") &&
        !is_one_of(words[i], "dmoj.result dmoj.utils.unicode"))
      refuse(file, "checkers that use " + abbreviate(words[i]));
  }
}

Checker python_checker(const Problem& problem, const std::string& name, const std::string& place) {
  Checker checker{.source = {.language = "python", .place = place},
                  .protocol = Protocol::kDmojTestlib,
                  .scores_in_test_points = true,
                  .scores_failed_runs = name == "linecount"};
  if (name.ends_with(".py")) {
    const fs::path& file =
        checker.source.companions.emplace_back(existing_path(problem, name, place));
    const std::string text = read_user_file(file, kMiB);
    check_python_checker(file, text);
    checker.scores_failed_runs = text.find("\ncheck.run_on_error = True") != std::string::npos;
  } else if (!is_one_of(name, "rstripped sorted unordered linecount linematches easy")) {
    refuse(place, "the checker " + quote(name));
  }
  checker.source.path =
      add_made_file(checker.source, problem.origin.folder, "judge_dmoj_checker.py",
                    read_runtime_file({}, "adapters/dmoj_checker.py"));
  checker.arguments = {"{input}", "{output}", "{answer}", name};
  return checker;
}

void read_signature_grader(const Yaml& settings, const fs::path& unpacked, Problem& problem) {
  warn_of_unknown_keys(problem, settings, "entry header allow_main");
  const auto read = [&](const char* key) {
    const std::string text =
        read_user_file(dmoj_file(problem, unpacked, settings.at(key)), 16 * kMiB);
    return text.starts_with(kUtf8Bom) ? text.substr(kUtf8Bom.size()) : text;
  };
  const std::string header = fs::path(settings.at("header").text()).filename();
  // C compiles only sources that end in .c.
  Inclusion inclusion{
      .files = {{header, read("header")},
                {"judge_entry.c", fmt::format("{}#line 1\n{}", kSignatureMacro, read("entry"))}},
      .prelude = fmt::format(
          "{}#include \"{}\"\n{}#line 1\n", kSignatureMacro, header,
          is_set(settings, "allow_main", false) ? "" : "#define main judge_unused_main\n")};
  problem.judging.included.push_back(std::move(inclusion));
  problem.judging.languages = {"c", "cpp"};
}

}  // namespace

std::string python_text(const Yaml& scalar) {
  const Json value = scalar_value(scalar);
  if (value.is_boolean()) return value.get<bool>() ? "True" : "False";
  return value.is_string() ? value.get<std::string>() : value.dump();
}

ProgramSource dmoj_program(const Problem& problem, const Yaml& files,
                           const std::vector<Yaml>& settings) {
  ProgramSource source{.place = files.place()};
  for (const Yaml& file : files.items())
    source.companions.push_back(existing_path(problem, file.text(), file.place()));
  const auto main = std::ranges::find_if(source.companions, [](const fs::path& path) {
    return !is_one_of(path.extension().string(), ".h .hpp");
  });
  if (main == source.companions.end()) files.fail("name the program's source here");
  source.path = *main;
  source.companions.erase(main);
  const auto language =
      inherited(settings, "lang") ? inherited(settings, "lang") : inherited(settings, "language");
  if (language && is_one_of(language->text(), "CPP03 CPP11 CPP14 CPP17")) source.language = "cpp17";
  if (language && language->text() == "CPP20") source.language = "cpp";
  if (language && language->text() == "CPP23") source.language = "cpp23";
  if (language && is_one_of(language->text(), "PY3 PYPY3")) source.language = "python";
  if (language && is_one_of(language->text(), "PY2 PYPY")) source.language = "python2";
  const auto flags = inherited(settings, "flags");
  for (const std::string& flag : flags ? flags->texts() : std::vector<std::string>()) {
    if (!flag.starts_with("-O") && !flag.starts_with("-W") && !flag.starts_with("-std="))
      refuse(flags->place(), "the compiler flag " + quote(flag), "move it into the source");
  }
  return source;
}

void read_dmoj_mode(const Yaml& root, const fs::path& unpacked, Problem& problem) {
  if (is_set(root, "unbuffered", false))
    problem.judging.included.push_back({.files = {{"judge_unbuffer.c", kUnbuffer}}});
  if (const auto settings = given(root, "interactive")) {
    ProgramSource& source =
        problem.judging.kind
            .emplace<InteractiveKind>(InteractiveKind{read_bridge(problem, *settings, true)})
            .interactor.source;
    if (const auto checker = given(root, "checker"))
      problem.warnings.push_back(
          checker->place() + ": DMOJ runs no checker after an interactor, so this has no effect");
    if (is_set(*settings, "unbuffered", true) &&
        is_one_of(source.path.extension().string(), ".c .cc .cpp"))
      source.companions.push_back(
          add_made_file(source, problem.origin.folder, "judge_unbuffer.c", kUnbuffer));
  }
  if (problem.judging.interactor() || !problem.judging.included.empty())
    problem.judging.environment = {"PYTHONUNBUFFERED=1"};
  if (const auto settings = given(root, "signature_grader"))
    read_signature_grader(*settings, unpacked, problem);
  const auto files = given(root, "file_io");
  if (auto* kind = std::get_if<BatchKind>(&problem.judging.kind); files && kind != nullptr) {
    if (const auto name = given(*files, "input"))
      kind->input_file = path_within("", name->text(), name->place());
    if (const auto name = given(*files, "output"))
      kind->output_file = path_within("", name->text(), name->place());
  }
}

void DmojCheckers::read(const std::vector<Yaml>& settings, const DmojCase& facts, Test& test) {
  const auto node = dmoj_setting(settings, "checker");
  const std::string place = node ? node->place() : test.place;
  const std::string name = !node            ? "standard"
                           : node->is_map() ? node->at("name").text()
                                            : node->text();
  const Yaml arguments =
      node && node->is_map() && given(*node, "args") ? node->at("args") : parse_yaml("{}", place);
  if (name != "bridged" && !name.ends_with(".py") && !arguments.entries().empty() &&
      seen_.insert(arguments.place()).second)
    check_checker_arguments(problem_, name, arguments);
  if (const auto comparer = comparer_for(name, arguments)) {
    if (!identity_) problem_.judging.comparer = *comparer;
    if (*comparer != problem_.judging.comparer) test.settings.comparer = comparer;
    return use("", place);
  }
  const auto dump = [](const Json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
  };
  if (!identity_)
    problem_.judging.checker = name == "bridged" ? read_bridge(problem_, arguments, false)
                                                 : python_checker(problem_, name, place);
  use(name == "bridged" ? dump(Json(to_document(arguments, scalar_value))) : name, place);
  if (name == "bridged") return;
  Json keywords = to_document(arguments, scalar_value);
  if (name == "linecount" && problem_.judging.checker && !is_set(arguments, "feedback", true))
    problem_.judging.checker->gives_feedback = false;
  const auto whole = static_cast<long>(facts.points);
  keywords["point_value"] =
      static_cast<double>(whole) == facts.points ? Json(whole) : Json(facts.points);
  if (name.ends_with(".py")) {
    keywords.update({{"case_position", facts.position},
                     {"batch", facts.batch},
                     {"binary_data", facts.is_binary},
                     {"problem_id", problem_.name}});
  }
  test.settings.checker_arguments = {dump(keywords)};
}

void DmojCheckers::use(const std::string& identity, const std::string& place) {
  if (identity_.value_or(identity) != identity)
    refuse(place, "different checker programs for different cases", "use one for all");
  identity_ = identity;
}

}  // namespace judge::formats
