#include "base/base64.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "server/http/client.hpp"
#include "server/http/server.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"
#include "support/raw_socket.hpp"
#include "support/scratch.hpp"

namespace judge::test {
namespace {

TEST(Url, ReadsWhatPeopleWrite) {
  const server::http::Url url = server::http::parse_url("HTTPS://Site.Example?a=b#part");
  EXPECT_TRUE(url.is_secure);
  EXPECT_EQ(url.address.text() + url.target, "site.example:443/?a=b");
  EXPECT_EQ(server::http::parse_url("http://[::1]:8/a").address.text(), "[::1]:8");
  EXPECT_EQ(server::http::parse_query("a=1+2%2B&&b&c=%zz%4&a%3D=="),
            (server::http::Fields{{"a", "1 2+"}, {"b", ""}, {"c", "%zz%4"}, {"a=", "="}}));
}

TEST(Url, RefusesWhatCouldBeReadAsAnotherHost) {
  for (const char* text : {"site.example", "ftp://a", "http://", "http://a@b", "http://a:1@b",
                           "http://a\\b", "http://a:65536", "http://a:", "http://[a]",
                           "http://[::1]x1", "http://a/\r\nb: c", "http://a/ b"}) {
    EXPECT_THAT(input_error_of([&] { return server::http::parse_url(text); }), HasSubstr(" is no "))
        << text;
  }
  for (const char* host : {"localhost", "127.0.0.1", "127.9.9.9:1", "[::1]"})
    EXPECT_TRUE(server::http::parse_address(host, 0).is_loopback()) << host;
  for (const char* host :
       {"0.0.0.0", "[::]", "127.0.0.1.example", "localhost.example", "128.0.0.1"})
    EXPECT_FALSE(server::http::parse_address(host, 0).is_loopback()) << host;
}

TEST(Encodings, GiveBackAnyBytes) {
  check_property([](const std::string& name, const std::string& bytes) {
    RC_ASSERT(server::http::parse_query(percent_encode(name) + '=' + percent_encode(bytes)) ==
              (server::http::Fields{{name, bytes}}));
    std::string text = to_base64(bytes);
    RC_ASSERT(from_base64(text) == bytes);
    std::erase(text, '=');
    RC_ASSERT(from_base64(text.insert(any_number(0, static_cast<int>(text.size())), "\r\n")) ==
              bytes);
  });
  EXPECT_EQ(to_base64("judge"), "anVkZ2U=");
  for (const char* text : {"a", "a=bc", "ab-_", "abc?", "abc\xff"})
    EXPECT_EQ(from_base64(text), std::nullopt);
}

/// Answers "METHOD PATH BODY", or sends a file for /file and /error, and drops the reply to /drop.
class Echo : public testing::Test {
 protected:
  Echo() {
    const auto handle = [this](const server::http::Request& request,
                               const std::shared_ptr<server::http::Reply>& reply) {
      if (request.path == "/file") reply->send({.file = files / "file"});
      if (request.path == "/error") reply->send({.status = 500, .file = files / "file"});
      if (request.path != "/drop")
        reply->send({.body = request.method + ' ' + request.path + ' ' + request.body + '.'});
    };
    server.start({[=](const server::http::Request&) {
                    return server::http::Admission{.body_limit = kMiB, .handle = handle};
                  },
                  [](server::http::Response&) {}});
  }

  [[nodiscard]] std::string answer_to(const std::string& text) const {
    RawSocket socket(server.address().port);
    socket.send(text);
    return socket.read_until();
  }

  Scratch files;
  server::http::Server server{{"127.0.0.1", 0}, {.bodies_in_memory = kMiB / 2}};
  server::http::Client client{{.address = server.address()}, std::chrono::minutes(1)};
};

TEST_F(Echo, ReadsRequestsHoweverTheyAreCut) {
  const std::string text =
      "POST /a HTTP/1.1\r\nContent-Length: 3\r\n\r\nabc"
      "PUT /b HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nde\r\n1;x\r\nf\r\n0\r\n\r\n"
      "HEAD /c HTTP/1.1\r\n\r\nGET /d HTTP/1.0\r\n\r\n";
  const std::string whole = answer_to(text);
  EXPECT_THAT(whole, AllOf(testing::ContainsRegex("POST /a abc.*PUT /b def.*GET /d"),
                           Not(HasSubstr("/c"))));
  check_property([&] {
    const int cut = any_number(0, static_cast<int>(text.size()));
    RawSocket socket(server.address().port);
    socket.send(text.substr(0, cut));
    std::ignore = socket.has_answer(1);
    socket.send(text.substr(cut));
    RC_ASSERT(socket.read_until() == whole);
  });
}

TEST_F(Echo, AsksForTheBodyWhenTheClientExpectsThat) {
  RawSocket socket(server.address().port);
  socket.send("PUT /a HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\n");
  EXPECT_EQ(socket.read_until("\r\n\r\n"), "HTTP/1.1 100 Continue\r\n\r\n");
  socket.send("b");
  EXPECT_THAT(socket.read_until("/a b."), HasSubstr("200 OK"));
}

TEST_F(Echo, RefusesWhatIsNotHttpOrHasTwoLengths) {
  for (const char* text :
       {"\x16\x03\x01 hello\r\n\r\n", "GET /a HTTP/9.9\r\n\r\n",
        "POST /a HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
        "POST /a HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nab",
        "POST /a HTTP/1.1\r\nContent-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
        "POST /a HTTP/1.1\r\nTransfer-Encoding: gzip\r\n\r\n",
        "POST /a HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n"}) {
    EXPECT_THAT(answer_to(text), testing::StartsWith("HTTP/1.1 400 ")) << text;
  }
}

TEST_F(Echo, SendsALargeFileAndGoesOn) {
  const std::string content = repeat("0123456789", kMiB);
  files.write("file", content);
  EXPECT_TRUE(client.send({.target = "/file"}).body == content);
  EXPECT_THROW(client.send({.target = "/drop"}), server::http::Unreachable);
  EXPECT_EQ(client.send({.target = "/a"}).body, "GET /a .");
}

TEST_F(Echo, BoundsTheBodiesInMemoryAndFreesThem) {
  EXPECT_EQ(client.send({"PUT", "/a", {}, repeat("a", 3 * kMiB / 4)}).status, 503);
  for (int i = 0; i < 4; ++i)
    EXPECT_EQ(client.send({"PUT", "/a", {}, repeat("a", kMiB / 4)}).status, 200);
}

TEST_F(Echo, TheClientPassesOnWhatItsSinkThrowsAndSendsATargetAsItIs) {
  EXPECT_THROW(client.send({.target = "/a", .sink = [](auto) { throw std::logic_error("full"); }}),
               std::logic_error);
  EXPECT_EQ(client.send({.target = "/a/../b"}).body, "GET /a/../b .");
  EXPECT_EQ(client.send({"HEAD", "/a"}).headers.at("content-length"), "8");
}

TEST_F(Echo, TheClientBoundsAnErrorThatItsSinkDoesNotTake) {
  files.write("file", repeat("x", 2 * kMiB));
  EXPECT_EQ(client.send({.target = "/error"}).status, 500);
  EXPECT_THROW(client.send({.target = "/error", .sink = [](auto) {}}), server::http::Unreachable);
}

TEST(Client, GivesUpOnASilentServer) {
  const server::http::Server never_started({"127.0.0.1", 0}, {});
  server::http::Client client({.address = never_started.address()}, std::chrono::milliseconds(50));
  EXPECT_THROW(client.send({.target = "/"}), server::http::Unreachable);
}

}  // namespace
}  // namespace judge::test
