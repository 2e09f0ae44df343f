#include "language/toolchain.hpp"

#include <glob.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <span>

#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "sandbox/view.hpp"

namespace judge::language {
namespace {

bool is_executable(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::optional<fs::path> find_on_path(const std::vector<std::string>& names) {
  const std::string variable = environment_variable("PATH");
  for (const std::string& name : names) {
    for (const std::string& folder : split(variable.empty() ? "/usr/bin:/bin" : variable, ':')) {
      fs::path path = fs::path(folder) / name;
      // A relative folder could be a submission's, and ccache needs a cache that it cannot reach.
      if (path.is_absolute() && is_executable(path) && fs::canonical(path).filename() != "ccache") {
        return path;
      }
    }
  }
  return std::nullopt;
}

/// A script may do anything with its own name, and Python finds its virtual environment by it, so
/// the last part of a tool's path stays as it is.
fs::path with_real_folder(const fs::path& path) {
  return fs::canonical(path.parent_path()) / path.filename();
}

/// Collects the paths that the sandbox must show.
class Folders {
 public:
  /// The path, and each link on the way to what it really is.
  void add(const fs::path& path, int links_left = 16) {
    fs::path walked;
    for (auto part = path.begin(); part != path.end() && links_left > 0; ++part) {
      walked = (walked / *part).lexically_normal();
      std::error_code ignored;
      if (!fs::is_symlink(walked, ignored)) continue;
      insert(walked);
      fs::path target = walked.parent_path() / fs::read_symlink(walked);
      while (++part != path.end()) target /= *part;
      return add(target, links_left - 1);
    }
    insert(walked.has_filename() ? walked : walked.parent_path());
  }

  void add_pattern(const std::string& pattern) {
    glob_t matches{};
    if (::glob(pattern.c_str(), 0, nullptr, &matches) == 0) {
      for (const char* match : std::span(matches.gl_pathv, matches.gl_pathc)) add(match);
    }
    globfree(&matches);
  }

  /// The folder that a tool was installed into. Of one that holds much else, such as a home,
  /// only the parts that programs are installed in.
  void add_prefix(const fs::path& prefix) {
    std::error_code missing;
    const fs::path real = fs::canonical(prefix, missing);
    const fs::path home = fs::weakly_canonical(home_folder(), missing);
    const bool is_shared = is_within(home, real) || real == home / ".local" ||
                           real == home / ".cargo" || real.parent_path() == "/";
    if (!is_shared) return add(prefix);
    for (const char* part : {"bin", "lib", "lib64", "libexec", "include"}) add(prefix / part);
  }

  void add_tool(const fs::path& tool) {
    add(tool);
    for (const fs::path& folder : {tool.parent_path(), fs::canonical(tool).parent_path()}) {
      if (folder.filename() == "bin") add_prefix(folder.parent_path());
    }
  }

  [[nodiscard]] std::vector<std::string> list() const { return {paths_.begin(), paths_.end()}; }

 private:
  void insert(const fs::path& path) {
    if (!path.empty() && !sandbox::is_system_path(path)) paths_.insert(path);
  }

  std::set<std::string> paths_;
};

[[noreturn]] void fail_missing(const Language& language, const std::string& reason) {
  const std::string fix =
      language.package.empty()
          ? "install it"
          : fmt::format("install it, on Debian or Ubuntu with \"sudo apt-get install {}\"",
                        language.package);
  throw JudgeError(fmt::format("{} is not installed ({}); {}", language.name, reason, fix));
}

}  // namespace

bool is_on_path(const Language& language) {
  return std::ranges::all_of(
      language.tools, [](const auto& tool) { return find_on_path(tool.second.find).has_value(); });
}

const Toolchain& Toolchains::find(const Language& language) {
  return toolchains_.get(language.id, [&] { return locate(language); });
}

Toolchain Toolchains::locate(const Language& language) {
  Toolchain toolchain;
  Folders folders;
  Hasher identity;
  for (const auto& entry : language.tools) {
    const Tool& tool = entry.second;
    const std::optional<fs::path> found = find_on_path(tool.find);
    if (!found) fail_missing(language, fmt::format("{} is not on PATH", join(tool.find, " or ")));
    const execute::ProbeResult& probed =
        probes_.get(found->string() + '\n' + join(tool.probe, "\n"), [&] {
          return tool.probe.empty() ? execute::ProbeResult{true}
                                    : execute::probe(*found, tool.probe);
        });
    if (!probed.succeeded) {
      fail_missing(language, fmt::format("{} fails: {}", found->string(),
                                         abbreviate(on_one_line(probed.output), 200)));
    }
    const auto located = tool.match.find_all(probed.output, tool.path);
    const fs::path path = located.empty() || located[0].empty() ? *found : fs::path(located[0]);
    if (!is_executable(path)) fail_missing(language, path.string() + " is missing");
    const fs::path real = with_real_folder(path);

    folders.add_tool(real);
    // A conda environment keeps libraries above the folder of the tool that its link leads to.
    if (const fs::path prefix = with_real_folder(*found).parent_path().parent_path();
        prefix != "/" && is_within(real, prefix) && found->parent_path().filename() == "bin") {
      folders.add_prefix(prefix);
    }
    for (const std::string& folder : tool.match.find_all(probed.output, tool.folder)) {
      if (!folder.empty()) folders.add_prefix(folder);
    }
    toolchain.placeholders['{' + entry.first + '}'] = real;
    toolchain.search_path += real.parent_path().string() + ':';
    toolchain.versions += probed.output + '\n';
    identity.add_field(real.native()).add_field(probed.output);
    identity.add_field(fmt::format("{} {}", fs::file_size(real),
                                   fs::last_write_time(real).time_since_epoch().count()));
  }
  for (const std::string& pattern : language.mounts) folders.add_pattern(pattern);
  toolchain.folders = folders.list();
  toolchain.search_path += "/usr/local/bin:/usr/bin:/bin";
  toolchain.identity = identity.finish_hex();
  return toolchain;
}

}  // namespace judge::language
