#include "grade/for_pages.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "base/cut_text.hpp"
#include "language/collect.hpp"
#include "language/outputs.hpp"

namespace judge::grade {

std::vector<SourceFile> sources_of(const Submission& submission) {
  std::vector<SourceFile> sources;
  if (submission.language == &language::outputs_language()) return sources;
  try {
    language::Collected collected =
        language::collect_files(submission.source, *submission.language);
    for (auto& [name, text] : collected.files) sources.push_back({name, std::move(text)});
  } catch (const std::runtime_error&) {
    // The compiler's log says what is wrong with them.
  }
  return sources;
}

void cut_sources(std::vector<SourceFile>& sources, std::size_t works) {
  Bytes room = std::clamp<Bytes>(32 * kMiB / works, 8 * kKiB, 128 * kKiB);
  for (SourceFile& file : sources) {
    file.is_cut = file.text.size() > room;
    if (file.is_cut) {
      file.text.resize(start_of_text(file.text, room).size());
      file.text.shrink_to_fit();
    }
    room -= file.text.size();
  }
}

void keep_whole_inputs(const evaluate::PreparedProblem& prepared, Report& report) {
  std::map<std::string, std::size_t> demand;
  for (const SubmissionReport& submission : report.submissions) {
    for (const GroupReport& group : submission.groups) {
      for (const TestReport& test : group.tests) {
        if (test.has_failed() && test.evidence && test.evidence->input->is_cut) ++demand[test.name];
      }
    }
  }
  auto tests = evaluate::list_tests(prepared.judging, prepared.tests);
  std::erase_if(tests, [&](const auto& each) { return !demand.contains(each.test->name); });
  std::ranges::stable_sort(tests, std::greater(),
                           [&](const auto& each) { return demand.at(each.test->name); });
  Bytes room = 8 * kMiB;
  for (const auto& each : tests) {
    if (each.data->input.size() > room) continue;
    room -= each.data->input.size();
    report.whole_inputs[each.test->name] = each.data->input.read();
  }
}

}  // namespace judge::grade
