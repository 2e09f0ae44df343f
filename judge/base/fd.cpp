#include "base/fd.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace judge {

Fd::~Fd() {
  if (descriptor_ >= 0) close(descriptor_);
}

Pipe make_pipe() {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "create a pipe");
  Pipe pipe{Fd(ends[0]), Fd(ends[1])};
  checked(fchmod(ends[0], 0666), "share a pipe");
  return pipe;
}

Fd memory_file(std::string_view content) {
  Fd file(checked(memfd_create("judge", MFD_CLOEXEC), "create a file in memory"));
  write_all(file, content, "a file in memory");
  return file;
}

std::uint64_t size_of(const Fd& file) {
  struct stat status {};
  checked(fstat(file.get(), &status), "measure a file");
  return status.st_size;
}

std::size_t read_at(const Fd& file, std::uint64_t offset, char* buffer, std::size_t size) {
  std::size_t done = 0;
  while (done < size) {
    const ssize_t count =
        pread(file.get(), buffer + done, size - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno == EINTR) continue;
    if (checked(count, "read a file") == 0) break;
    done += count;
  }
  return done;
}

std::string read_start(const Fd& file, std::size_t most, std::uint64_t offset) {
  std::string text(most, '\0');
  text.resize(read_at(file, offset, text.data(), most));
  return text;
}

std::string read_whole(const Fd& file) {
  return read_start(file, size_of(file));
}

std::string read_kernel_file(const Fd& folder, const std::string& name) {
  const Fd file(openat(folder.get(), name.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 4096> buffer;
  std::string text;
  for (ssize_t count = 0; (count = read(file.get(), buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), count);
  }
  return text;
}

void for_each_chunk(const Fd& file, const ChunkSink& sink) {
  std::array<char, 64 * 1024> buffer;
  for (std::uint64_t offset = 0;; offset += buffer.size()) {
    throw_if_interrupted();
    const std::size_t count = read_at(file, offset, buffer.data(), buffer.size());
    sink({buffer.data(), count});
    if (count < buffer.size()) return;
  }
}

bool try_write(int descriptor, std::string_view data) {
  while (!data.empty()) {
    const ssize_t count = write(descriptor, data.data(), data.size());
    if (count >= 0) {
      data.remove_prefix(count);
    } else if (errno == EAGAIN) {
      pollfd writable{descriptor, POLLOUT, 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

void write_all(const Fd& file, std::string_view data, std::string_view name) {
  if (try_write(file.get(), data)) return;
  const int code = errno;
  throw_system_error("write " + std::string(name), code);
}

}  // namespace judge
