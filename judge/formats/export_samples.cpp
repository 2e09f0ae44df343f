#include "formats/export_samples.hpp"

#include <map>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "evaluate/test_builder.hpp"

namespace judge::formats {

void copy_validation_samples(const Export& job,
                             const std::function<std::string(const ValidationSample&)>& folder_of,
                             const SampleListener& on_written) {
  if (job.problem.authoring.validation_samples.empty()) return;
  const evaluate::TestBuilder builder(job.problem, job.context);
  const evaluate::Evaluator evaluator(job.prepared.judging, job.context,
                                      builder.programs().cache());
  std::map<std::string, std::size_t> counts;
  for (const ValidationSample& sample : job.problem.authoring.validation_samples) {
    const std::string folder = folder_of(sample);
    if (folder.empty() || sample.is_answer ||
        (sample.output && !job.problem.judging.has_plain_answers()))
      continue;
    const std::string own_name = sample.test.name.substr(sample.test.name.rfind('/') + 1);
    const std::string path =
        fmt::format("{}/{:02}-{}", folder, ++counts[folder],
                    replace_all(plain_name(own_name), "+", "_").substr(0, 200));
    const evaluate::TestCase data =
        with_place(sample.test.place, [&] { return builder.gather(sample, evaluator); });
    if (sample.output) {
      job.copy_test(data, path);
      job.draft.copy(path + ".out", builder.output_of(sample).path());
    } else {
      job.draft.copy(path + ".in", data.input.path());
      for (const auto& [file, content] : data.files)
        job.draft.copy(fs::path(path + ".files") / file, content.path());
    }
    on_written(sample, data, path);
  }
}

}  // namespace judge::formats
