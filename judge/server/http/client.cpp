#include "server/http/client.hpp"

#include <curl/curl.h>
#include <dlfcn.h>

#include <exception>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace judge::server::http {
namespace {

constexpr Bytes kLargestResponseHead = 64 * kKiB;
constexpr Bytes kLargestBodyInMemory = kGiB;
/// For a caller that wants no body in memory.
constexpr Bytes kLargestErrorBody = kMiB;

/// libcurl is loaded on first use. It brings some twenty other libraries, and linking it would add
/// half to the start-up time of every command and of every sandbox helper.
struct Curl {
  Curl() {
    if (library == nullptr) throw JudgeError("cannot load libcurl.so.4; install libcurl4");
    find<decltype(curl_global_init)>("curl_global_init")(CURL_GLOBAL_DEFAULT);
  }

  template <typename Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(dlsym(library, name));
  }

  void* library = dlopen("libcurl.so.4", RTLD_LAZY);
  decltype(curl_easy_init)* init = find<decltype(curl_easy_init)>("curl_easy_init");
  decltype(curl_easy_reset)* reset = find<decltype(curl_easy_reset)>("curl_easy_reset");
  decltype(curl_easy_setopt)* set = find<decltype(curl_easy_setopt)>("curl_easy_setopt");
  decltype(curl_easy_getinfo)* get = find<decltype(curl_easy_getinfo)>("curl_easy_getinfo");
  decltype(curl_easy_perform)* perform = find<decltype(curl_easy_perform)>("curl_easy_perform");
  decltype(curl_easy_cleanup)* cleanup = find<decltype(curl_easy_cleanup)>("curl_easy_cleanup");
  decltype(curl_easy_strerror)* reason = find<decltype(curl_easy_strerror)>("curl_easy_strerror");
  decltype(curl_slist_append)* append = find<decltype(curl_slist_append)>("curl_slist_append");
  decltype(curl_slist_free_all)* free = find<decltype(curl_slist_free_all)>("curl_slist_free_all");
};

const Curl& curl() {
  static const Curl kLoaded;
  return kLoaded;
}

/// One request's state, with the functions that libcurl calls back.
struct Transfer {
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] int status() const {
    long code = 0;
    curl().get(handle, CURLINFO_RESPONSE_CODE, &code);
    return static_cast<int>(code);
  }

  static std::size_t on_header(char* data, std::size_t /*one*/, std::size_t size, Transfer* self) {
    const std::string_view line(data, size);
    if (const std::size_t colon = line.find(':'); colon != std::string_view::npos)
      add_header(self->response.headers, line.substr(0, colon), trim(line.substr(colon + 1)));
    return (self->head_size += size) > kLargestResponseHead ? 0 : size;
  }

  static std::size_t on_body(char* data, std::size_t /*one*/, std::size_t size, Transfer* self) {
    const ChunkSink& sink = self->request.sink;
    try {
      if (sink && self->status() == 200) {
        sink({data, size});
      } else if (self->response.body.append(data, size).size() >
                 (sink ? kLargestErrorBody : kLargestBodyInMemory)) {
        return 0;
      }
      return size;
    } catch (...) {
      self->error = std::current_exception();  // it must not unwind through libcurl
      return 0;
    }
  }

  static int on_progress(Transfer* self, curl_off_t /*to_receive*/, curl_off_t received,
                         curl_off_t /*to_send*/, curl_off_t sent) {
    if (std::exchange(self->moved, received + sent) != received + sent)
      self->last_moved = Clock::now();
    return self->stop.stop_requested() || Clock::now() - self->last_moved > self->timeout ? 1 : 0;
  }

  CURL* handle;
  const ClientRequest& request;
  const std::stop_token& stop;
  std::chrono::milliseconds timeout;
  Response response;
  std::exception_ptr error;
  Bytes head_size = 0;
  curl_off_t moved = 0;
  Clock::time_point last_moved = Clock::now();
};

void set_options(const Url& server, curl_slist* headers, Transfer& transfer) {
  const auto set = [&](CURLoption option, auto value) {
    curl().set(transfer.handle, option, value);
  };
  const ClientRequest& request = transfer.request;
  // libcurl parses only the checked scheme, host and port, so no target can lead it elsewhere.
  set(CURLOPT_URL, ((server.is_secure ? "https://" : "http://") + server.address.text()).c_str());
  set(CURLOPT_REQUEST_TARGET, request.target.c_str());
  set(CURLOPT_PROXY, "");
  set(CURLOPT_HTTP_VERSION, long{CURL_HTTP_VERSION_1_1});
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_QUICK_EXIT, 1L);  // else a timeout still waits for the name's lookup
  for (const auto& [option, variable] :
       {std::pair{CURLOPT_CAINFO, "SSL_CERT_FILE"}, {CURLOPT_CAPATH, "SSL_CERT_DIR"}}) {
    if (const std::string path = environment_variable(variable); !path.empty())
      set(option, path.c_str());
  }
  set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
  if (request.method == "HEAD") {
    set(CURLOPT_NOBODY, 1L);
  } else if (request.method != "GET" || !request.body.empty()) {
    set(CURLOPT_POSTFIELDS, request.body.data());
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
  }
  set(CURLOPT_HTTPHEADER, headers);
  set(CURLOPT_HEADERFUNCTION, Transfer::on_header);
  set(CURLOPT_WRITEFUNCTION, Transfer::on_body);
  set(CURLOPT_XFERINFOFUNCTION, Transfer::on_progress);
  set(CURLOPT_NOPROGRESS, 0L);
  for (const CURLoption option : {CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_XFERINFODATA})
    set(option, &transfer);
}

}  // namespace

Client::Client(Url server, std::chrono::milliseconds timeout)
    : server_(std::move(server)), timeout_(timeout), handle_(curl().init(), curl().cleanup) {}

Response Client::send(const ClientRequest& request, const std::stop_token& stop) {
  Fields fields = request.headers;
  // A header with no value switches off libcurl's own.
  fields.insert({{"Content-Type", ""}, {"Expect", ""}});
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, curl().free);
  for (const auto& [name, value] : fields)
    headers.reset(curl().append(headers.release(), fmt::format("{}: {}", name, value).c_str()));

  Transfer transfer{handle_.get(), request, stop, timeout_};
  set_options(server_, headers.get(), transfer);
  CURLcode code = curl().perform(handle_.get());
  transfer.response.status = transfer.status();
  curl().reset(handle_.get());  // the connection stays

  if (transfer.error) std::rethrow_exception(transfer.error);
  if (code == CURLE_ABORTED_BY_CALLBACK) code = CURLE_OPERATION_TIMEDOUT;
  if (code != CURLE_OK) {
    throw Unreachable(
        fmt::format("cannot reach {}: {}", server_.address.text(),
                    code == CURLE_WRITE_ERROR ? "its answer is too large" : curl().reason(code)));
  }
  if (transfer.response.headers.contains("content-type"))
    transfer.response.content_type = transfer.response.headers.at("content-type");
  return std::move(transfer.response);
}

}  // namespace judge::server::http
