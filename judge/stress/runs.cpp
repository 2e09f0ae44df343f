#include "stress/runs.hpp"

#include <unistd.h>

#include <atomic>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "check/compare.hpp"
#include "check/function_values.hpp"
#include "evaluate/batch_kind.hpp"
#include "language/driver.hpp"

namespace judge::stress {
namespace {

/// For what the sandbox opens by name. It is gone long before the kernel would write it out.
class PassingFile {
 public:
  PassingFile(const Store& store, std::string_view content) {
    static std::atomic<std::size_t> count = 0;
    path_ = store.scratch() / fmt::format("case-{}", count++);
    write_all(create_file(path_, 0444), content, path_);
  }
  PassingFile(const PassingFile&) = delete;
  PassingFile& operator=(const PassingFile&) = delete;
  ~PassingFile() { unlink(path_.c_str()); }

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace

Fd readable(std::string_view content) {
  Fd file = memory_file(content);
  checked(lseek(file.get(), 0, SEEK_SET), "rewind an input");
  return file;
}

Attempt Stage::run(const RunRequest& bare, const TestData& model, const Case& test,
                   bool keep_transcript) const {
  if (!problem_.judging.interactor()) {
    auto [result, output] = run_alone(model.equip(bare, context_.store), test.input);
    return {std::move(result), {}, std::move(output)};
  }
  const PassingFile input(context_.store, test.input);
  const PassingFile answer(context_.store, test.answer);
  return referee_.interact(bare, model, {input.path(), answer.path()}, keep_transcript);
}

Capture Stage::run_alone(RunRequest request, std::string_view input) const {
  Fd fed;
  std::optional<PassingFile> placed;
  if (problem_.judging.named_files().input_file.empty()) {
    fed = readable(input);
  } else {
    place_file(request, problem_.judging.named_files().input_file,
               placed.emplace(context_.store, input).path(), input.size());
  }
  return capture_output(problem_, std::move(request), fed, context_.runner);
}

CheckResult Stage::check(const TestData& model, const Case& test, const Fd& output) const {
  if (problem_.judging.checker) {
    const PassingFile input(context_.store, test.input);
    const PassingFile answer(context_.store, test.answer);
    return referee_.check(model, {input.path(), answer.path()}, output);
  }
  if (problem_.judging.interactor()) return {};
  if (size_of(output) == test.answer.size() && read_whole(output) == test.answer) return {};
  const Fd answer = memory_file(test.answer);
  const Comparer comparer = model.settings->comparer.value_or(problem_.judging.comparer);
  return problem_.judging.function()
             ? compare_values(comparer, problem_.judging.function()->returns, answer, output)
             : compare(comparer, answer, output);
}

std::vector<std::string> call_many(Runner& runner, RunRequest request,
                                   std::span<const std::string_view> inputs) {
  std::string all;
  for (const std::string_view input : inputs) {
    all += input;
    if (!input.ends_with('\n')) all += '\n';
  }
  request.environment.push_back(fmt::format("{}={}", kCallsVariable, inputs.size()));
  const Fd fed = readable(all);
  const Fd output = memory_file();
  const RunResult result = runner.run(request, {fed.get(), output.get()});
  std::vector<std::string> lines = split(read_whole(output), '\n');
  lines.pop_back();  // what follows the last whole line
  // A limit that was noticed only at the end could be any call's fault.
  if (lines.size() > inputs.size() || (lines.size() == inputs.size() && !ended_well(result)))
    lines.clear();
  for (std::string& line : lines) line += '\n';
  return lines;
}

}  // namespace judge::stress
