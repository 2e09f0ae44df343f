#pragma once

#include <array>
#include <cctype>
#include <map>
#include <string>
#include <vector>

#include "base/interrupt.hpp"
#include "support/browser_driver.hpp"

namespace judge::test {

/// A headless Chromium, driven through its DevTools protocol on a pair of pipes.
class Chromium final : public BrowserDriver {
 public:
  Chromium(const std::string& program, Troubles& found) : found_(found) {
    std::vector<std::string> words{program,
                                   "--headless",
                                   "--remote-debugging-pipe",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--disable-dev-shm-usage",
                                   "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                                   "--user-data-dir=" + process_.profile.path().string()};
    // It does not start as root otherwise.
    if (geteuid() == 0) words.emplace_back("--no-sandbox");
    Pipe commands = make_pipe();
    Pipe replies = make_pipe();
    process_.start(words, {}, {commands.read_end.get(), replies.write_end.get()});
    commands_ = std::move(commands.write_end);
    replies_ = std::move(replies.read_end);
  }

  void navigate(const std::string& url) override { load("Page.navigate", {{"url", url}}); }
  void reload() override { load("Page.reload", Json::object()); }

  Json evaluate(const std::string& expression) override {
    const Json reply =
        call("Runtime.evaluate",
             {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
    if (reply.contains("exceptionDetails")) throw JudgeError(expression + ": " + reply.dump());
    return reply["result"].value("value", Json());
  }

  void click(double x, double y) override {
    for (const char* type : {"mousePressed", "mouseReleased"}) {
      call("Input.dispatchMouseEvent",
           {{"type", type}, {"button", "left"}, {"clickCount", 1}, {"x", x}, {"y", y}});
    }
  }

  void press(const std::string& keys) override {
    const std::string key = split(keys, '+').back();
    const std::map<std::string, int> codes{
        {"Tab", 9}, {"Enter", 13}, {"Escape", 27}, {"ArrowRight", 39}, {"ArrowDown", 40}};
    const bool is_letter = key.size() == 1;
    const int modifiers =
        (keys.starts_with("Ctrl+") ? 2 : 0) + (keys.starts_with("Shift+") ? 8 : 0);
    const std::string text = is_letter && modifiers == 0 ? key : "";
    for (const char* type : {"keyDown", "keyUp"}) {
      call("Input.dispatchKeyEvent",
           {{"type", type},
            {"key", key},
            {"modifiers", modifiers},
            {"windowsVirtualKeyCode", is_letter ? std::toupper(key[0]) : codes.at(key)},
            {"text", keys == "Enter" ? "\r" : text}});
    }
  }

  void choose_file(const std::string& selector, const fs::path& file) override {
    const Json input =
        call("Runtime.evaluate",
             {{"expression", "document.querySelector(" + Json(selector).dump() + ")"}});
    call("DOM.setFileInputFiles",
         {{"objectId", input["result"]["objectId"]}, {"files", Json::array({file.string()})}});
  }

  void resize(int width, int height) override {
    call("Emulation.setDeviceMetricsOverride",
         {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
  }

  std::string open_tab() override {
    session_.clear();
    const Json target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
    session_ =
        call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"];
    for (const char* method : {"Page.enable", "Runtime.enable", "Log.enable", "Network.enable"})
      call(method, Json::object());
    return session_;
  }

  void switch_to(const std::string& tab) override {
    session_ = tab;
    call("Page.bringToFront", Json::object());
  }

  Json call(const std::string& method, const Json& parameters) override {
    Json request{{"id", ++calls_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) request["sessionId"] = session_;
    write_all(commands_, request.dump() + '\0', "to the browser");
    while (true) {
      Json message = receive();
      if (message.value("id", 0) != calls_) continue;
      if (message.contains("error")) throw JudgeError(method + ": " + message["error"].dump());
      return message["result"];
    }
  }

  /// Its events come before the answer to any later command.
  void collect_troubles() override { evaluate("0"); }

 private:
  void load(const std::string& method, const Json& parameters) {
    has_loaded_ = false;
    call(method, parameters);
    while (!has_loaded_) receive();
  }

  [[nodiscard]] bool is_trouble(const std::string& event, const Json& details) const {
    if (event == "Network.requestWillBeSent")
      return details["type"] != "Document" && !found_.is_own(details["request"]["url"]);
    if (event == "Log.entryAdded" && details["entry"]["source"] != "recommendation") {
      return details["entry"]["source"] != "network" ||
             !found_.is_own(details["entry"].value("url", ""));
    }
    return event == "Runtime.exceptionThrown" || event == "Page.javascriptDialogOpening";
  }

  Json receive() {
    std::array<char, 64 * 1024> buffer;
    while (pending_.find('\0') == std::string::npos) {
      const ssize_t count = wait_readable(replies_.get(), 120'000)
                                ? read(replies_.get(), buffer.data(), buffer.size())
                                : 0;
      if (count <= 0) throw JudgeError("the browser does not answer:\n" + process_.log());
      pending_.append(buffer.data(), count);
    }
    Json message = Json::parse(pending_.substr(0, pending_.find('\0')));
    pending_.erase(0, pending_.find('\0') + 1);
    const std::string event = message.value("method", "");
    has_loaded_ |= event == "Page.loadEventFired" && message.value("sessionId", "") == session_;
    if (is_trouble(event, message["params"])) found_.troubles.push_back(message.dump());
    return message;
  }

  Troubles& found_;
  BrowserProcess process_;
  Fd commands_;
  Fd replies_;
  std::string pending_;
  std::string session_;
  int calls_ = 0;
  bool has_loaded_ = false;
};

}  // namespace judge::test
