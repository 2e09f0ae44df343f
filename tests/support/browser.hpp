#pragma once

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "support/command_line.hpp"

namespace judge::test {

/// A headless Chromium with one tab, driven through its DevTools protocol on a pair of pipes.
class Browser {
 public:
  using Json = nlohmann::json;

  /// $JUDGE_TEST_BROWSER, else chromium on the PATH; empty if there is none.
  static std::string find() {
    for (const std::string& folder : split(environment_variable("PATH"), ':')) {
      if (!environment_variable("JUDGE_TEST_BROWSER").empty()) break;
      if (access((folder + "/chromium").c_str(), X_OK) == 0) return folder + "/chromium";
    }
    return environment_variable("JUDGE_TEST_BROWSER");
  }

  Browser() {
    start();
    const Json target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
    session_ =
        call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"];
    for (const char* method : {"Page.enable", "Runtime.enable", "Log.enable", "Network.enable"})
      call(method);
    resize(1400, 900);
  }
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser() {
    kill(-process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }

  /// Returns when the page is loaded and has been drawn.
  void open(const fs::path& file) { visit("file://" + file.string()); }

  /// The same, also if the address differs from the present one only after its #.
  void visit(const std::string& url) {
    for (const std::string& next : {std::string("about:blank"), url})
      load("Page.navigate", {{"url", next}});
  }

  void reload() { load("Page.reload", Json::object()); }

  /// Until a JavaScript expression is true. Throws after a minute.
  void wait_until(const std::string& condition) {
    if (!eventually([&] { return value_of("Boolean(" + condition + ")") == "true"; }))
      throw JudgeError("never " + condition + " in:\n" + value_of("document.body.innerText"));
  }

  /// Until an element that the selector finds has that text in it.
  void wait_for(const std::string& selector, const std::string& text = "") {
    wait_until("[...document.querySelectorAll(" + Json(selector).dump() +
               ")].some((each) => each.textContent.includes(" + Json(text).dump() + "))");
  }

  /// The value of a JavaScript expression: a string as it is, anything else as JSON.
  std::string value_of(const std::string& expression) {
    const Json reply =
        call("Runtime.evaluate",
             {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
    if (reply.contains("exceptionDetails")) throw JudgeError(expression + ": " + reply.dump());
    const Json value = reply["result"].value("value", Json());
    return value.is_string() ? value.get<std::string>() : value.dump();
  }

  /// Of each element that the selector finds.
  std::vector<std::string> texts(const std::string& selector) {
    return Json::parse(value_of("[...document.querySelectorAll(" + Json(selector).dump() +
                                ")].map((each) => each.textContent)"));
  }

  /// With the mouse, in the middle of the first element that the selector finds.
  void click(const std::string& selector) {
    const auto [x, y] = bring_into_view(selector);
    for (const char* type : {"mousePressed", "mouseReleased"}) {
      call("Input.dispatchMouseEvent",
           {{"type", type}, {"button", "left"}, {"clickCount", 1}, {"x", x}, {"y", y}});
    }
    settle();
  }

  /// In place of what the field holds.
  void type(const std::string& selector, const std::string& text) {
    click(selector);
    value_of("document.activeElement.select()");
    call("Input.insertText", {{"text", text}});
  }

  void choose_file(const std::string& selector, const fs::path& file) {
    const Json input =
        call("Runtime.evaluate",
             {{"expression", "document.querySelector(" + Json(selector).dump() + ")"}});
    call("DOM.setFileInputFiles",
         {{"objectId", input["result"]["objectId"]}, {"files", Json::array({file.string()})}});
  }

  void drop_file(const std::string& selector, const fs::path& file) {
    const auto [x, y] = bring_into_view(selector);
    const Json copy{{"items", Json::array()},
                    {"files", Json::array({file.string()})},
                    {"dragOperationsMask", 1}};
    for (const char* type : {"dragEnter", "dragOver", "drop"})
      call("Input.dispatchDragEvent", {{"type", type}, {"data", copy}, {"x", x}, {"y", y}});
  }

  void resize(int width, int height) {
    call("Emulation.setDeviceMetricsOverride",
         {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
  }

  /// Such as "Tab" or "Ctrl+Enter".
  void press(const std::string& keys, int times = 1) {
    const std::string key = split(keys, '+').back();
    const std::map<std::string, int> codes{
        {"Tab", 9}, {"Enter", 13}, {"Escape", 27}, {"ArrowRight", 39}, {"ArrowDown", 40}};
    for (int i = 0; i < 2 * times; ++i) {
      call("Input.dispatchKeyEvent", {{"type", i % 2 == 0 ? "keyDown" : "keyUp"},
                                      {"key", key},
                                      {"modifiers", keys.starts_with("Ctrl+") ? 2 : 0},
                                      {"windowsVirtualKeyCode", codes.at(key)},
                                      {"text", keys == "Enter" ? "\r" : ""}});
    }
  }

  void prefer_scheme(const std::string& scheme) {
    call("Emulation.setEmulatedMedia",
         {{"features", {{{"name", "prefers-color-scheme"}, {"value", scheme}}}}});
  }

  Json call(const std::string& method, const Json& parameters = Json::object()) {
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

  /// Errors of scripts, alerts, and attempts to load anything but a page itself.
  std::vector<std::string> troubles;
  /// Requests to addresses that start with one of these are no trouble, even if they fail.
  std::vector<std::string> own_addresses;

 private:
  void start() {
    std::vector<std::string> words{find(),
                                   "--headless",
                                   "--remote-debugging-pipe",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--disable-dev-shm-usage",
                                   "--user-data-dir=" + profile_.path().string()};
    // It does not start as root otherwise.
    if (geteuid() == 0) words.emplace_back("--no-sandbox");
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    Pipe commands = make_pipe();
    Pipe replies = make_pipe();
    process_ = checked(fork(), "start the browser");
    if (process_ == 0) {
      setpgid(0, 0);
      setenv("TMPDIR", profile_.path().c_str(), 1);
      const std::array ends{fcntl(commands.read_end.get(), F_DUPFD_CLOEXEC, 10),
                            fcntl(replies.write_end.get(), F_DUPFD_CLOEXEC, 10)};
      dup2(log_.get(), STDERR_FILENO);
      dup2(ends[0], 3);
      dup2(ends[1], 4);
      execv(arguments[0], arguments.data());
      _exit(127);
    }
    commands_ = std::move(commands.write_end);
    replies_ = std::move(replies.read_end);
  }

  void load(const std::string& method, const Json& parameters) {
    has_loaded_ = false;
    call(method, parameters);
    while (!has_loaded_) receive();
    settle();
  }

  [[nodiscard]] bool is_own(const std::string& url) const {
    return std::ranges::any_of(own_addresses,
                               [&](const std::string& start) { return url.starts_with(start); });
  }

  [[nodiscard]] bool is_trouble(const std::string& event, const Json& details) const {
    if (event == "Network.requestWillBeSent")
      return details["type"] != "Document" && !is_own(details["request"]["url"]);
    if (event == "Log.entryAdded" && details["entry"]["source"] != "recommendation")
      return details["entry"]["source"] != "network" || !is_own(details["entry"].value("url", ""));
    return event == "Runtime.exceptionThrown" || event == "Page.javascriptDialogOpening";
  }

  /// Returns the element's middle.
  std::pair<double, double> bring_into_view(const std::string& selector) {
    const std::string element = "document.querySelector(" + Json(selector).dump() + ")";
    value_of(element + ".scrollIntoView({block: 'center'})");
    settle();
    const Json box = Json::parse(value_of(element + ".getBoundingClientRect().toJSON()"));
    const auto middle = [&](const char* start, const char* size) {
      return box[start].get<double>() + box[size].get<double>() / 2;
    };
    return {middle("x", "width"), middle("y", "height")};
  }

  void settle() {
    value_of("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
  }

  Json receive() {
    std::array<char, 64 * 1024> buffer;
    while (pending_.find('\0') == std::string::npos) {
      const ssize_t count = wait_readable(replies_.get(), 120'000)
                                ? read(replies_.get(), buffer.data(), buffer.size())
                                : 0;
      if (count <= 0) throw JudgeError("the browser does not answer:\n" + read_whole(log_));
      pending_.append(buffer.data(), count);
    }
    Json message = Json::parse(pending_.substr(0, pending_.find('\0')));
    pending_.erase(0, pending_.find('\0') + 1);
    const std::string event = message.value("method", "");
    has_loaded_ |= event == "Page.loadEventFired";
    if (is_trouble(event, message["params"])) troubles.push_back(message.dump());
    return message;
  }

  Scratch profile_;
  Fd log_ = memory_file();
  pid_t process_ = 0;
  Fd commands_;
  Fd replies_;
  std::string pending_;
  std::string session_;
  int calls_ = 0;
  bool has_loaded_ = false;
};

}  // namespace judge::test
