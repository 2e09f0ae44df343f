#include "grade/batch_run.hpp"

#include "program/artifacts.hpp"

namespace judge {

std::string misplaced_output_note(const Problem& problem) {
  return "[the output belongs in " + problem.output_file + ", not on standard output]\n";
}

Capture run_on_input(const Problem& problem, RunRequest request, const Blob& input,
                     Workshop& workshop) {
  const std::string path = workshop.store.path_of(input);
  if (problem.input_file.empty()) {
    request.input_file = path;
  } else {
    place_file(request, problem.input_file, path, input.size);
  }
  return capture_output(problem, std::move(request), Fd(), workshop.runner);
}

Capture capture_output(const Problem& problem, RunRequest request, const Fd& input,
                       Runner& runner) {
  Fd printed = memory_file();
  if (problem.output_file.empty()) {
    RunResult result = runner.run(request, {input.get(), printed.get()});
    return {std::move(result), std::move(printed)};
  }
  request.limits.files += request.limits.output;
  request.return_work_folder = true;
  Capture capture{.output = memory_file()};
  capture.result =
      runner.run(request, {input.get(), printed.get()}, [&](const RunResult&, const Fd& folder) {
        if (Fd file = open_artifact(folder, problem.output_file)) capture.output = std::move(file);
      });
  if (size_of(capture.output) > request.limits.output) capture.result.exceeded = Limit::kOutput;
  if (size_of(capture.output) == 0 && size_of(printed) > 0)
    capture.result.error_tail += misplaced_output_note(problem);
  return capture;
}

}  // namespace judge
