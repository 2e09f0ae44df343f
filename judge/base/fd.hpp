#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace judge {

/// An owned file descriptor.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int descriptor) : descriptor_(descriptor) {}
  Fd(Fd&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Fd& operator=(Fd&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~Fd();

  [[nodiscard]] int get() const { return descriptor_; }
  explicit operator bool() const { return descriptor_ >= 0; }

 private:
  int descriptor_ = -1;
};

struct Pipe {
  Fd read_end;
  Fd write_end;
};

/// A pipe that a sandboxed user may open again as /dev/stdin or /dev/stderr.
[[nodiscard]] Pipe make_pipe();

/// A file that lives in memory and has no name.
[[nodiscard]] Fd memory_file(std::string_view content = {});

[[nodiscard]] std::uint64_t size_of(const Fd& file);

/// Reads `size` bytes, or fewer at the end of the file. Leaves the file's position alone.
std::size_t read_at(const Fd& file, std::uint64_t offset, char* buffer, std::size_t size);

/// At most `most` bytes of a file, from `offset` on.
[[nodiscard]] std::string read_start(const Fd& file, std::size_t most, std::uint64_t offset = 0);
[[nodiscard]] std::string read_whole(const Fd& file);

/// All of a file that tells no size, as in /proc. Empty if it is gone.
[[nodiscard]] std::string read_kernel_file(const Fd& folder, const std::string& name);

using ChunkSink = std::function<void(std::string_view)>;

/// Writes some content to the sink that it is given.
using Producer = std::function<void(const ChunkSink&)>;

/// Hands the whole file to `sink`, a piece at a time.
void for_each_chunk(const Fd& file, const ChunkSink& sink);

/// Returns false and leaves errno set if it could not write everything.
bool try_write(int descriptor, std::string_view data);

/// `name` says in an error what was being written.
void write_all(const Fd& file, std::string_view data, std::string_view name);

}  // namespace judge
