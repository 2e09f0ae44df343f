#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/export.hpp"
#include "formats/yaml_writer.hpp"

namespace judge::formats {

// The parts of the export to the ICPC's format.

struct IcpcExport : Export {
  /// What judges the outputs there.
  enum class Checking { kDefault, kOwnProgram, kAdapter };

  bool is_legacy;
  Checking checking;
  std::vector<Inclusion> drivers;  // of a function problem, once they are written
  bool is_domjudge = false;        // which is legacy too
  bool has_partial_credit = true;  // for DOMjudge, only if the checker may give any
  /// For DOMjudge, the output validator's flags if all tests have the same.
  std::optional<std::vector<std::string>> shared_flags;

  /// Whether score.txt says what each test earns.
  [[nodiscard]] bool writes_scores() const;
};

[[nodiscard]] IcpcExport::Checking choose_checking(const Judging& judging, bool is_legacy);

/// What the adapter does with an output that is accepted for less than full credit.
enum class AdapterCredit {
  kWhole,    // rejects it
  kPartial,  // pays it, but rejects one with no credit
  kAny,      // pays it
  kIgnored,  // pays it in full
  kNever,    // fails, since the package was laid out for a checker that gives none
};

/// The output validator's flags for a test that earns `points`.
[[nodiscard]] std::vector<std::string> checker_flags(const IcpcExport& job,
                                                     const evaluate::TestCase& data, double points,
                                                     AdapterCredit credit);

/// The input validators' flags that pick the constraints of the test's group.
[[nodiscard]] std::vector<std::string> description_flags(const Problem& problem,
                                                         const Description& description);

/// The problem's description and then each group's, for described_validator.py.
[[nodiscard]] std::string descriptions_json(const Problem& problem);

/// Nothing if the tests differ in them.
[[nodiscard]] std::optional<std::vector<std::string>> flags_of_all_tests(IcpcExport& job);

/// DOMjudge puts all files of a validator into one folder, so a script puts them back.
void flatten_for_domjudge(const IcpcExport& job, const fs::path& folder);
/// Throws an InputError if an interactor needs flags that differ by test.
void prepare_for_domjudge(IcpcExport& job);
void write_domjudge_files(IcpcExport& job);

/// `version` is legacy or 2025-09, and for export_icpc() also domjudge.
void require_icpc_exportable(const Problem& problem, const std::string& version);
void export_icpc(Export& job, const std::string& version);

[[nodiscard]] bool any_test(const Judging& judging, const std::function<bool(const Test&)>& holds);

/// The format's code for one of our languages.
[[nodiscard]] std::string icpc_code(const std::string& language);

/// A function problem's included files and starter code, in each language that can have them.
void write_icpc_drivers(IcpcExport& job);

/// One of our validators of a function's values, with the signature that it reads.
void write_function_script(const IcpcExport& job, const fs::path& folder,
                           const std::string& script);

/// Writes it as the included driver needs it, or else warns that it is left out.
[[nodiscard]] std::optional<Export::Copy> copy_function_submission(
    IcpcExport& job, const DeclaredSubmission& declared, const fs::path& folder);

void write_icpc_programs(IcpcExport& job);
void write_icpc_data(IcpcExport& job);
void write_icpc_submissions(IcpcExport& job);

}  // namespace judge::formats
