// The only file that includes Boost.Program_options.

#include "cli/command.hpp"

#include <sstream>

#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::cli {
namespace {

namespace po = boost::program_options;

po::options_description describe_options(const Command& command) {
  po::options_description description("Options", 100);
  for (const Option& option : options_of(command)) {
    if (option.value.empty()) {
      description.add_options()(option.name.c_str(), option.help.c_str());
    } else {
      description.add_options()(option.name.c_str(),
                                po::value<std::string>()->value_name(option.value),
                                option.help.c_str());
    }
  }
  return description;
}

}  // namespace

std::vector<std::string> Option::spellings() const {
  std::vector<std::string> all = split(name, ',');
  for (std::string& spelling : all) spelling.insert(0, spelling.size() == 1 ? "-" : "--");
  return all;
}

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back({"help,h", "", "show this help"});
  return options;
}

std::string usage_of(const Command& command) {
  return std::string(trim(fmt::format("judge {} [OPTIONS] {}", command.name, command.operands)));
}

std::vector<std::string> Arguments::values(const std::string& name) const {
  return has(name) ? options.at(name) : std::vector<std::string>();
}

std::optional<std::string> Arguments::value(const std::string& name) const {
  return has(name) ? std::optional(options.at(name).back()) : std::nullopt;
}

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words) {
  const po::options_description description = describe_options(command);
  // An abbreviation that works today could become ambiguous with the next option.
  constexpr int kStyle =
      po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
  Arguments arguments;
  try {
    const auto parsed = po::command_line_parser(words).options(description).style(kStyle).run();
    for (const po::option& option : parsed.options) {
      auto& values =
          option.position_key >= 0 ? arguments.operands : arguments.options[option.string_key];
      values.insert(values.end(), option.value.begin(), option.value.end());
    }
  } catch (const po::unknown_option& error) {
    std::vector<std::string> names;
    for (const auto& option : description.options()) names.push_back("--" + option->long_name());
    const std::string name = error.get_option_name();
    throw InputError(fmt::format(
        "unknown option {}; {}{}", quote(name), suggest(name, names),
        name.starts_with("--") ? "" : " (put -- before an operand that starts with -)"));
  } catch (const po::error& error) {
    throw InputError(fmt::format("{}; see \"judge {} --help\"", error.what(), command.name));
  }
  const std::size_t count = arguments.operands.size();
  if (!arguments.has("help") && (count < command.least_operands || count > command.most_operands)) {
    throw InputError(fmt::format("too {} operands; the usage is: {}",
                                 count < command.least_operands ? "few" : "many",
                                 usage_of(command)));
  }
  return arguments;
}

std::string format_help(const Command& command) {
  std::ostringstream options;
  options << describe_options(command);
  return fmt::format("{}\n\nUsage: {}\n\n{}\nExamples:\n{}", command.summary, usage_of(command),
                     options.str(), command.examples);
}

}  // namespace judge::cli
