#pragma once

#include <cmath>
#include <fstream>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "support/browser_driver.hpp"
#include "support/command_line.hpp"
#include "support/raw_socket.hpp"

namespace judge::test {

/// A headless Firefox, driven through Marionette: WebDriver's commands as JSON on loopback.
class Firefox final : public BrowserDriver {
 public:
  Firefox(const std::string& program, Troubles& found) : found_(found) {
    // Marionette turns off updates and telemetry. With no names resolved, nothing else gets out.
    process_.profile.write("user.js", R"(
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
)");
    const std::string profile = process_.profile.path();
    process_.start({program, "--headless", "--marionette", "--remote-allow-system-access",
                    "--no-remote", "--profile", profile},
                   {{"HOME", profile},
                    {"MOZ_CRASHREPORTER_DISABLE", "1"},
                    {"MOZ_REMOTE_SETTINGS_DEVTOOLS", "1"}});
    std::uint16_t port = 0;
    const auto listens = [&] {
      std::ifstream(process_.profile / "MarionetteActivePort") >> port;
      return port != 0;
    };
    if (!eventually(listens)) throw JudgeError("Firefox does not start:\n" + process_.log());
    socket_ = std::make_unique<RawSocket>(port);
    receive();  // its greeting
    call("WebDriver:NewSession", {{"strictFileInteractability", false}});
    call("WebDriver:SetTimeouts", {{"script", 120'000}});
  }

  void navigate(const std::string& url) override { call("WebDriver:Navigate", {{"url", url}}); }
  void reload() override { call("WebDriver:Refresh", Json::object()); }

  Json evaluate(const std::string& expression) override {
    return call("WebDriver:ExecuteScript",
                {{"script", "return (" + expression + ")"}, {"args", Json::array()}})["value"];
  }

  void click(double x, double y) override {
    perform("pointer", {{{"type", "pointerMove"}, {"x", std::lround(x)}, {"y", std::lround(y)}},
                        {{"type", "pointerDown"}, {"button", 0}},
                        {{"type", "pointerUp"}, {"button", 0}}});
  }

  void press(const std::string& keys) override {
    const std::map<std::string, std::string> codes{
        {"Tab", "\uE004"},    {"Enter", "\uE006"},      {"Shift", "\uE008"},    {"Ctrl", "\uE009"},
        {"Escape", "\uE00C"}, {"ArrowRight", "\uE014"}, {"ArrowDown", "\uE015"}};
    Json actions = Json::array();
    for (const char* type : {"keyDown", "keyUp"}) {
      for (const std::string& key : split(keys, '+'))
        actions.push_back({{"type", type}, {"value", key.size() == 1 ? key : codes.at(key)}});
    }
    perform("key", actions);
  }

  void choose_file(const std::string& selector, const fs::path& file) override {
    const Json element =
        call("WebDriver:FindElement", {{"using", "css selector"}, {"value", selector}})["value"];
    call("WebDriver:ElementSendKeys", {{"id", element.front()}, {"text", file.string()}});
  }

  /// A window cannot be as narrow as a phone, but the page's frame in it can.
  void resize(int width, int height) override {
    call("WebDriver:SetWindowRect", {{"width", width + 50}, {"height", height + 100}});
    in_browser_window("gBrowser.selectedBrowser.style.maxWidth = '" + std::to_string(width) +
                      "px'");
  }

  std::string open_tab() override {
    std::string tab = call("WebDriver:NewWindow", {{"type", "tab"}})["handle"];
    switch_to(tab);
    return tab;
  }

  void switch_to(const std::string& tab) override {
    call("WebDriver:SwitchToWindow", {{"handle", tab}});
  }

  Json call(const std::string& method, const Json& parameters) override {
    const std::string request = Json::array({0, ++calls_, method, parameters}).dump();
    socket_->send(std::to_string(request.size()) + ":" + request);
    const Json reply = receive();
    if (!reply[2].is_null()) {
      throw JudgeError(method + " " + parameters.dump() + ": " + reply[2].value("message", ""));
    }
    return reply[3];
  }

  /// Its console has the errors of scripts, and what the Content-Security-Policy has blocked.
  void collect_troubles() override {
    const Json errors = in_browser_window(R"(
      const all = Services.console.getMessageArray();
      Services.console.reset();
      return all.filter((each) => each instanceof Ci.nsIScriptError && each.flags === 0)
        .filter((each) => each.category === "CSP" || /^(http|file):/.test(each.sourceName))
        .map(String))");
    for (const Json& error : errors) found_.troubles.push_back(error.get<std::string>());
  }

 private:
  void perform(const std::string& device, const Json& actions) {
    const Json source{{"type", device}, {"id", device}, {"actions", actions}};
    call("WebDriver:PerformActions", {{"actions", Json::array({source})}});
  }

  Json in_browser_window(const std::string& script) {
    call("Marionette:SetContext", {{"value", "chrome"}});
    Json value =
        call("WebDriver:ExecuteScript", {{"script", script}, {"args", Json::array()}})["value"];
    call("Marionette:SetContext", {{"value", "content"}});
    return value;
  }

  /// A message is its length, a colon and its JSON.
  Json receive() {
    const std::size_t colon = socket_->read_until(":").find(':');
    if (colon == std::string::npos) throw JudgeError("Firefox has ended:\n" + process_.log());
    return Json::parse(socket_->take(std::stoul(socket_->take(colon + 1))));
  }

  Troubles& found_;
  BrowserProcess process_;
  std::unique_ptr<RawSocket> socket_;
  int calls_ = 0;
};

}  // namespace judge::test
