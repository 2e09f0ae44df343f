#include "sandbox/protocol.hpp"

#include <sys/socket.h>

#include <array>
#include <cstring>
#include <type_traits>

#include "base/error.hpp"

namespace judge {
namespace {

constexpr std::size_t kSlots = 5;  // for descriptors

struct Header {
  std::uint32_t size = 0;
  std::array<bool, kSlots> filled{};
};

struct alignas(cmsghdr) Control {
  std::array<char, CMSG_SPACE(kSlots * sizeof(int))> bytes{};
};

class Writer {
 public:
  template <typename Plain>
  requires std::is_trivially_copyable_v<Plain>
  void field(const Plain& value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void field(const std::string& text) {
    field(text.size());
    bytes_ += text;
  }
  void field(const std::vector<std::string>& texts) {
    field(texts.size());
    for (const std::string& text : texts) field(text);
  }

  void field(const std::map<std::string, std::string>& texts) {
    field(texts.size());
    for (const auto& [key, text] : texts) {
      field(key);
      field(text);
    }
  }

  bool send_to(int socket, const std::array<int, kSlots>& slots) {
    Header header{static_cast<std::uint32_t>(bytes_.size() - sizeof(Header))};
    std::vector<int> descriptors;
    for (std::size_t i = 0; i < kSlots; ++i) {
      header.filled[i] = slots[i] >= 0;
      if (header.filled[i]) descriptors.push_back(slots[i]);
    }
    std::memcpy(bytes_.data(), &header, sizeof header);
    iovec rest{bytes_.data(), bytes_.size()};
    msghdr message{.msg_iov = &rest, .msg_iovlen = 1};
    Control control;
    if (const std::size_t size = descriptors.size() * sizeof(int); size > 0) {
      message.msg_control = control.bytes.data();
      message.msg_controllen = CMSG_SPACE(size);
      cmsghdr* rights = CMSG_FIRSTHDR(&message);
      *rights = {.cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
      std::memcpy(CMSG_DATA(rights), descriptors.data(), size);
    }
    while (rest.iov_len > 0) {
      const ssize_t count = sendmsg(socket, &message, MSG_NOSIGNAL);
      if (count < 0 && errno == EINTR) continue;
      if (count < 0) return false;
      rest = {static_cast<char*>(rest.iov_base) + count, rest.iov_len - count};
      message = {.msg_iov = &rest, .msg_iovlen = 1};
    }
    return true;
  }

 private:
  std::string bytes_ = std::string(sizeof(Header), '\0');
};

class Reader {
 public:
  bool receive_from(int socket) {
    Header header;
    iovec buffer{&header, sizeof header};
    Control control;
    msghdr message{.msg_iov = &buffer,
                   .msg_iovlen = 1,
                   .msg_control = control.bytes.data(),
                   .msg_controllen = control.bytes.size()};
    if (recvmsg(socket, &message, MSG_WAITALL | MSG_CMSG_CLOEXEC) != sizeof header) return false;
    if ((message.msg_flags & MSG_CTRUNC) != 0) throw_system_error("receive a descriptor", EMFILE);
    if (cmsghdr* rights = CMSG_FIRSTHDR(&message)) {
      std::array<int, kSlots> received{};
      std::memcpy(received.data(), CMSG_DATA(rights), rights->cmsg_len - CMSG_LEN(0));
      for (std::size_t i = 0, taken = 0; i < kSlots; ++i) {
        if (header.filled[i]) slots_[i] = Fd(received[taken++]);
      }
    }
    bytes_.resize(header.size);
    for (std::size_t done = 0; done < bytes_.size();) {
      const ssize_t count = recv(socket, bytes_.data() + done, bytes_.size() - done, 0);
      if (count < 0 && errno == EINTR) continue;
      if (count <= 0) return false;
      done += count;
    }
    return true;
  }

  template <typename Plain>
  requires std::is_trivially_copyable_v<Plain>
  void field(Plain& value) { std::memcpy(&value, take(sizeof value).data(), sizeof value); }
  void field(std::string& text) { text = take(take_size()); }
  void field(std::vector<std::string>& texts) {
    texts.resize(take_size());
    for (std::string& text : texts) field(text);
  }

  void field(std::map<std::string, std::string>& texts) {
    for (std::size_t left = take_size(); left > 0; --left) {
      std::string key;
      field(key);
      field(texts[key]);
    }
  }

  Fd take_descriptor(std::size_t slot) { return std::move(slots_.at(slot)); }

 private:
  std::string_view take(std::size_t size) {
    if (size > bytes_.size() - position_) throw JudgeError("a sandbox message is cut short");
    position_ += size;
    return std::string_view(bytes_).substr(position_ - size, size);
  }
  std::size_t take_size() {
    std::size_t size = 0;
    field(size);
    return size;
  }

  std::string bytes_;
  std::size_t position_ = 0;
  std::array<Fd, kSlots> slots_;
};

void fields(auto& archive, auto&... values) {
  (archive.field(values), ...);
}

void request_fields(auto& archive, auto& request) {
  fields(archive, request.command, request.environment, request.directory, request.view.program,
         request.view.visible, request.view.hidden, request.limits, request.may_fork,
         request.streams, request.input_file, request.more_inputs, request.files,
         request.return_work_folder);
}

void reply_fields(auto& archive, auto& reply) {
  auto& result = reply.result;
  fields(archive, reply.failure, result.exit, result.exceeded, result.cpu, result.wall,
         result.waited, result.peak_memory, result.error_tail);
}

}  // namespace

bool send_request(int socket, const RunRequest& request, const RunDescriptors& descriptors) {
  Writer writer;
  request_fields(writer, request);
  return writer.send_to(socket, {descriptors.input, descriptors.output, descriptors.error_copy,
                                 descriptors.stop, descriptors.hang_up});
}

bool send_reply(int socket, const Reply& reply) {
  Writer writer;
  reply_fields(writer, reply);
  return writer.send_to(socket, {reply.work_folder.get(), -1, -1, -1, -1});
}

std::optional<ReceivedRequest> receive_request(int socket) {
  Reader reader;
  if (!reader.receive_from(socket)) return std::nullopt;
  ReceivedRequest received{{},
                           reader.take_descriptor(0),
                           reader.take_descriptor(1),
                           reader.take_descriptor(2),
                           reader.take_descriptor(3),
                           reader.take_descriptor(4)};
  request_fields(reader, received.request);
  return received;
}

std::optional<Reply> receive_reply(int socket) {
  Reader reader;
  if (!reader.receive_from(socket)) return std::nullopt;
  Reply reply{.work_folder = reader.take_descriptor(0)};
  reply_fields(reader, reply);
  return reply;
}

}  // namespace judge
