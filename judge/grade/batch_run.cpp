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
  if (problem.output_file.empty()) return workshop.runner.capture(request);

  request.limits.files += request.limits.output;
  request.return_work_folder = true;
  const Fd printed = memory_file();
  Capture capture{.output = memory_file()};
  capture.result = workshop.runner.run(request, {.output = printed.get()},
                                       [&](const RunResult&, const Fd& folder) {
                                         if (Fd file = open_artifact(folder, problem.output_file))
                                           capture.output = std::move(file);
                                       });
  if (size_of(capture.output) > request.limits.output) capture.result.exceeded = Limit::kOutput;
  if (size_of(capture.output) == 0 && size_of(printed) > 0)
    capture.result.error_tail += misplaced_output_note(problem);
  return capture;
}

}  // namespace judge
