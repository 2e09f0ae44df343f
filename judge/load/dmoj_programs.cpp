#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/configs.hpp"
#include "base/text.hpp"
#include "load/dmoj.hpp"

namespace judge {
namespace {

using Json = nlohmann::json;

constexpr auto kUnbuffer =
    "#include <stdio.h>\n__attribute__((constructor)) static void judge_unbuffer(void) { "
    "setvbuf(stdout, 0, _IONBF, 0); }\n";

Json to_json(const Yaml& node) {
  Json json;
  if (node.is_list()) {
    json = Json::array();
    for (const Yaml& item : node.items()) json.push_back(to_json(item));
  } else if (node.is_map()) {
    for (const auto& [key, value] : node.entries()) json[key.text()] = to_json(value);
  } else if (node.is_scalar()) {
    json = Json::parse(lower_case(node.text()), nullptr, false);
    if (!json.is_number() && !json.is_boolean()) json = node.text();
  }
  return json;
}

/// A file that is built with the program as if it lay in the package.
fs::path add_made_file(ProgramSource& source, const fs::path& folder, const std::string& name,
                       const std::string& text) {
  fs::path path = fs::canonical(folder) / name;
  source.surroundings =
      std::make_shared<const Surroundings>(Surroundings{.made_files = {{path, text}}});
  return path;
}

Arbiter read_bridge(const Problem& problem, const Yaml& settings, bool is_interactor) {
  const auto type_node = given(settings, "type");
  const std::string type = type_node ? type_node->text() : "default";
  if (!is_one_of(type, "default testlib coci"))
    refuse(settings.place(), "bridged programs of the type " + quote(type));
  Arbiter arbiter{.source = dmoj_program(problem, settings.at("files"), {settings}),
                  .scores_in_test_points = true};
  if (is_interactor && type != "testlib") arbiter.arguments = {"{input}", "{answer}"};
  if (const auto format = given(settings, "args_format_string")) {
    arbiter.arguments = format->parse(split_command);
    for (std::string& word : arbiter.arguments) {
      word = substitute(word, {{"{input_file}", "{input}"},
                               {"{output_file}", "{output}"},
                               {"{answer_file}", "{answer}"}});
    }
  }
  return arbiter;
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

void check_python_checker(const fs::path& file) {
  const std::string text = read_user_file(file, kMiB);
  for (const char* word : {"submission_source", "submission_language", "execution_time"}) {
    // Once is the parameter, which need not be used.
    if (text.find(word) != text.rfind(word))
      refuse(file, fmt::format("checkers that look at the {}", word));
  }
  for (const std::string& word : words_of(text)) {
    if (word.starts_with("dmoj.") && !is_one_of(word, "dmoj.result dmoj.utils.unicode"))
      refuse(file, "checkers that use " + abbreviate(word));
  }
}

Arbiter python_checker(const Problem& problem, const std::string& name, const std::string& place) {
  Arbiter arbiter{{.language = "python", .place = place}};
  if (name.ends_with(".py")) {
    check_python_checker(
        arbiter.source.companions.emplace_back(existing_path(problem, name, place)));
  } else if (!is_one_of(name, "rstripped sorted unordered linecount linematches easy")) {
    refuse(place, "the checker " + quote(name));
  }
  arbiter.source.path = add_made_file(arbiter.source, problem.folder, "judge_dmoj_checker.py",
                                      read_config({}, "adapters/dmoj_checker.py"));
  arbiter.arguments = {name};
  return arbiter;
}

void read_signature_grader(const Yaml& settings, Problem& problem) {
  const std::string header = fs::path(settings.at("header").text()).filename();
  const auto allow_main = given(settings, "allow_main");
  Inclusion inclusion{.prelude = fmt::format("#include \"{}\"\n{}#line 1\n", header,
                                             allow_main && allow_main->boolean()
                                                 ? ""
                                                 : "#define main judge_unused_main\n")};
  for (const char* key : {"entry", "header"}) {
    const fs::path path = existing_path(problem, settings.at(key).text(), settings.at(key).place());
    // C compiles only sources that end in .c.
    inclusion.files[path.filename() == header ? header : "judge_entry.c"] =
        read_user_file(path, 16 * kMiB);
  }
  problem.included.push_back(std::move(inclusion));
  problem.languages = {"c", "cpp"};
}

}  // namespace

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
  if (language && is_one_of(language->text(), "PY2 PYPY")) source.language = "python2";
  const auto flags = inherited(settings, "flags");
  for (const std::string& flag : flags ? flags->texts() : std::vector<std::string>()) {
    if (!flag.starts_with("-O") && !flag.starts_with("-W") && !flag.starts_with("-std="))
      refuse(flags->place(), "the compiler flag " + quote(flag), "move it into the source");
  }
  return source;
}

void read_dmoj_mode(const Yaml& root, Problem& problem) {
  const auto unbuffered = given(root, "unbuffered");
  if (unbuffered && unbuffered->boolean())
    problem.included.push_back({.files = {{"judge_unbuffer.c", kUnbuffer}}});
  if (const auto settings = given(root, "interactive")) {
    ProgramSource& source =
        problem.interactor.emplace(read_bridge(problem, *settings, true)).source;
    if (is_one_of(source.path.extension().string(), ".c .cc .cpp"))
      source.companions.push_back(
          add_made_file(source, problem.folder, "judge_unbuffer.c", kUnbuffer));
  }
  if (problem.interactor || !problem.included.empty()) problem.environment = {"PYTHONUNBUFFERED=1"};
  if (const auto settings = given(root, "signature_grader"))
    read_signature_grader(*settings, problem);
  if (const auto files = given(root, "file_io")) {
    if (const auto name = given(*files, "input"))
      problem.input_file = path_within("", name->text(), name->place());
    if (const auto name = given(*files, "output"))
      problem.output_file = path_within("", name->text(), name->place());
  }
}

void DmojCheckers::read(const std::vector<Yaml>& settings, Test& test) {
  const auto node = inherited(settings, "checker");
  const std::string place = node ? node->place() : test.place;
  const std::string name = !node            ? "standard"
                           : node->is_map() ? node->at("name").text()
                                            : node->text();
  const Yaml arguments =
      node && node->is_map() && given(*node, "args") ? node->at("args") : parse_yaml("{}", place);
  if (const auto comparer = comparer_for(name, arguments)) {
    if (!identity_) problem_.comparer = *comparer;
    if (!identity_) warn_of_unknown_keys(problem_, arguments, "precision error_mode pe_allowed");
    if (*comparer != problem_.comparer) test.settings.comparer = comparer;
    return use("", place);
  }
  const auto dump = [](const Json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
  };
  if (!identity_)
    problem_.checker = name == "bridged" ? read_bridge(problem_, arguments, false)
                                         : python_checker(problem_, name, place);
  use(name == "bridged" ? dump(to_json(arguments)) : name, place);
  if (name == "bridged") return;
  Json keywords = arguments.entries().empty() ? Json::object() : to_json(arguments);
  const auto points = inherited(settings, "points");
  keywords["point_value"] = points ? to_json(*points) : Json(1);
  test.settings.checker_arguments = {dump(keywords)};
}

void DmojCheckers::use(const std::string& identity, const std::string& place) {
  if (identity_.value_or(identity) != identity)
    refuse(place, "different checker programs for different cases", "use one for all");
  identity_ = identity;
}

}  // namespace judge
