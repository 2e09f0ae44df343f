#pragma once

#include <optional>
#include <string>

#include "evaluate/setter_programs.hpp"
#include "input/input.hpp"

namespace judge {

/// The steps that make one test. They throw InputErrors that do not name it. Thread-safe.
class TestBuilder {
 public:
  TestBuilder(const Problem& problem, Context& context, bool afresh);

  [[nodiscard]] const SetterPrograms& programs() const { return programs_; }

  /// With the input, and with the answer if that is given. Else its hash is empty.
  [[nodiscard]] TestData gather(const Group& group, const Test& test) const;

  /// Why the input is not valid, if it is not. A valid one is added to `seen`.
  [[nodiscard]] std::optional<std::string> find_input_fault(const TestData& data,
                                                            Coverage* seen = nullptr) const;

  /// Has the reference write an answer that is not given.
  void complete(TestData& data, const Referee& referee) const;

  /// How the reference disagrees with the answer, if it does.
  [[nodiscard]] std::optional<std::string> find_disagreement(const TestData& data,
                                                             const Referee& referee) const;

 private:
  [[nodiscard]] SetterPrograms::Generated materialise(const DataSource& source,
                                                      const TestData& data) const;
  [[nodiscard]] Blob draw(const RandomDraw& series, const TestData& data) const;
  [[nodiscard]] std::optional<std::string> find_described_fault(const TestData& data,
                                                                Coverage* seen) const;
  [[nodiscard]] Fd open(const Blob& blob) const { return open_file(store_.path_of(blob)); }

  const Problem& problem_;
  Store& store_;
  SetterPrograms programs_;
};

}  // namespace judge
