#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "support/chromium.hpp"
#include "support/command_line.hpp"
#include "support/firefox.hpp"

namespace judge::test {

enum class BrowserKind { kChromium, kFirefox };

/// A headless browser, used as a person would. It starts with one tab, which is number 0.
class Browser : public Troubles {
 public:
  using Json = nlohmann::json;

  /// $JUDGE_TEST_BROWSER or $JUDGE_TEST_FIREFOX, else the one on the PATH; empty if there is none.
  static std::string find(BrowserKind kind = BrowserKind::kChromium) {
    const bool is_firefox = kind == BrowserKind::kFirefox;
    const std::string named =
        environment_variable(is_firefox ? "JUDGE_TEST_FIREFOX" : "JUDGE_TEST_BROWSER");
    return named.empty() ? find_on_path(is_firefox ? "firefox-esr" : "chromium") : named;
  }

  explicit Browser(BrowserKind kind = BrowserKind::kChromium) {
    if (kind == BrowserKind::kFirefox) {
      driver_ = std::make_unique<Firefox>(find(kind), *this);
    } else {
      driver_ = std::make_unique<Chromium>(find(kind), *this);
    }
    open_tab();
  }

  /// It gets the next number, and becomes the current one.
  void open_tab() {
    tabs_.push_back(driver_->open_tab());
    resize(1400, 900);
  }

  void switch_to_tab(std::size_t number) {
    driver_->switch_to(tabs_.at(number));
    settle();
  }

  /// Returns when the page is loaded and has been drawn.
  void open(const fs::path& file) { visit("file://" + file.string()); }

  /// The same, also if the address differs from the present one only after its #.
  void visit(const std::string& url) {
    for (const std::string& next : {std::string("about:blank"), url}) driver_->navigate(next);
    settle();
  }

  void reload() {
    driver_->reload();
    settle();
  }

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
    const Json value = driver_->evaluate(expression);
    return value.is_string() ? value.get<std::string>() : value.dump();
  }

  /// Of each element that the selector finds.
  std::vector<std::string> texts(const std::string& selector) {
    return driver_->evaluate("[...document.querySelectorAll(" + Json(selector).dump() +
                             ")].map((each) => each.textContent)");
  }

  /// With the mouse, in the middle of the first element that the selector finds.
  void click(const std::string& selector) {
    const auto [x, y] = bring_into_view(selector);
    driver_->click(x, y);
    settle();
  }

  /// In place of what the field holds, and all at once.
  void type(const std::string& selector, const std::string& text) {
    click(selector);
    press("Ctrl+a");
    value_of("document.execCommand('insertText', false, " + Json(text).dump() + ")");
  }

  /// Picks the option of a list that has this value.
  void select(const std::string& selector, const std::string& value) {
    value_of("Object.assign(document.querySelector(" + Json(selector).dump() +
             "), {value: " + Json(value).dump() + "}).dispatchEvent(new Event('change'))");
  }

  /// Such as "Tab", "x" or "Ctrl+Enter".
  void press(const std::string& keys, int times = 1) {
    for (int i = 0; i < times; ++i) driver_->press(keys);
  }

  void choose_file(const std::string& selector, const fs::path& file) {
    driver_->choose_file(selector, file);
  }

  void resize(int width, int height) {
    driver_->resize(width, height);
    settle();
  }

  /// Completes `troubles` with what the browser has not yet told.
  const std::vector<std::string>& all_troubles() {
    driver_->collect_troubles();
    return troubles;
  }

  /// A command of the browser's own protocol.
  Json call(const std::string& method, const Json& parameters = Json::object()) {
    return driver_->call(method, parameters);
  }

  /// In Chromium only.
  void drop_file(const std::string& selector, const fs::path& file) {
    const auto [x, y] = bring_into_view(selector);
    const Json copy{{"items", Json::array()},
                    {"files", Json::array({file.string()})},
                    {"dragOperationsMask", 1}};
    for (const char* type : {"dragEnter", "dragOver", "drop"})
      call("Input.dispatchDragEvent", {{"type", type}, {"data", copy}, {"x", x}, {"y", y}});
  }

  /// In Chromium only.
  void prefer_scheme(const std::string& scheme) {
    call("Emulation.setEmulatedMedia",
         {{"features", {{{"name", "prefers-color-scheme"}, {"value", scheme}}}}});
  }

 private:
  /// Returns the element's middle.
  std::pair<double, double> bring_into_view(const std::string& selector) {
    const std::string element = "document.querySelector(" + Json(selector).dump() + ")";
    value_of(element + ".scrollIntoView({block: 'center', inline: 'center'})");
    settle();
    const Json box = driver_->evaluate(element + ".getBoundingClientRect().toJSON()");
    const auto middle = [&](const char* start, const char* size) {
      return box[start].get<double>() + box[size].get<double>() / 2;
    };
    return {middle("x", "width"), middle("y", "height")};
  }

  void settle() {
    value_of("new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(true))))");
  }

  std::unique_ptr<BrowserDriver> driver_;
  std::vector<std::string> tabs_;
};

}  // namespace judge::test
