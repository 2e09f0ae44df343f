#include "evaluate/batch_kind.hpp"

#include "execute/output_files.hpp"

namespace judge {

std::string misplaced_output_note(const Problem& problem) {
  return "[the output belongs in " + problem.judging.named_files().output_file +
         ", not on standard output]\n";
}

Capture run_on_input(const Problem& problem, RunRequest request, const Blob& input,
                     Context& context) {
  const std::string path = context.store.path_of(input);
  if (problem.judging.named_files().input_file.empty()) {
    request.input_file = path;
  } else {
    place_file(request, problem.judging.named_files().input_file, path, input.size);
  }
  return capture_output(problem, std::move(request), Fd(), context.runner);
}

Capture capture_output(const Problem& problem, RunRequest request, const Fd& input,
                       Runner& runner) {
  Fd printed = memory_file();
  if (problem.judging.named_files().output_file.empty()) {
    RunResult result = runner.run(request, {input.get(), printed.get()});
    return {std::move(result), std::move(printed)};
  }
  request.limits.files += request.limits.output;
  request.return_work_folder = true;
  Capture capture{.output = memory_file()};
  capture.result =
      runner.run(request, {input.get(), printed.get()}, [&](const RunResult&, const Fd& folder) {
        if (Fd file = open_artifact(folder, problem.judging.named_files().output_file))
          capture.output = std::move(file);
      });
  if (size_of(capture.output) > request.limits.output) capture.result.exceeded = Limit::kOutput;
  if (size_of(capture.output) == 0 && size_of(printed) > 0)
    capture.result.error_tail += misplaced_output_note(problem);
  return capture;
}

}  // namespace judge
