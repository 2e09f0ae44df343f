#include <array>

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/json.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace judge::report {
namespace {

constexpr std::array kHealthStatusNames{"works", "missing", "broken"};
constexpr std::array kHealthStyles{Style::kGood, Style::kWarning, Style::kBad};

std::string format_checks(std::string_view title, const std::vector<HealthCheck>& checks) {
  std::string text = paint(Style::kBold, title) + '\n';
  const std::string next_line = '\n' + std::string(23, ' ');
  for (const HealthCheck& check : checks) {
    const auto status = static_cast<std::size_t>(check.status);
    text += fmt::format(
        "  {:<11} {}{}", printable(check.name),
        paint(kHealthStyles.at(status), fmt::format("{:<9}", kHealthStatusNames.at(status))),
        replace_all(printable(trim(check.detail)), "\n", next_line));
    if (!check.fix.empty()) text += next_line + paint(Style::kBold, "$ " + printable(check.fix));
    text += '\n';
  }
  return text + '\n';
}

Json checks_json(const std::vector<HealthCheck>& checks) {
  Json list = Json::array();
  for (const HealthCheck& check : checks) {
    list.push_back({{"name", printable(check.name)},
                    {"status", kHealthStatusNames.at(static_cast<std::size_t>(check.status))},
                    {"detail", printable(check.detail)},
                    {"cure", printable(check.fix)}});
  }
  return list;
}

}  // namespace

std::string format_health(const Health& health) {
  const std::string host = format_checks("This host", health.host);
  if (health.isolation.empty())
    return host + paint(Style::kBad, "No program can be run until that is fixed.") + '\n';
  return host + format_checks("Languages", health.languages) +
         (health.printing.empty() ? "" : format_checks("Statements", health.printing)) +
         (health.isolation == "none"
              ? "Programs run with no sandbox.\n"
              : fmt::format("Programs run under {} and seccomp.\n", health.isolation));
}

Json json_fields(const Health& health) {
  return {
      {"sandbox",
       health.isolation.empty() ? Json() : to_json(SandboxReport{health.isolation, health.memory})},
      {"host", checks_json(health.host)},
      {"languages", checks_json(health.languages)},
      {"statements", checks_json(health.printing)}};
}

}  // namespace judge::report
