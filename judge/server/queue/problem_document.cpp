#include "server/queue/problem_document.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include <fmt/core.h>

#include "base/base64.hpp"
#include "base/encoding.hpp"
#include "base/serialise.hpp"
#include "server/queue/documents.hpp"
#include "server/queue/problem_fields.hpp"

namespace judge::server {
namespace stored {
namespace {

struct Writer {
  template <typename Value>
  [[nodiscard]] Json write(Value& value) const {
    if constexpr (std::is_same_v<Value, std::string>) {
      return is_utf8(value) ? Json(value) : Json{{"base64", to_base64(value)}};
    } else if constexpr (std::is_same_v<Value, execute::Data>) {
      std::optional<Blob> blob = value.is_set() ? std::optional(store(value.open())) : std::nullopt;
      return write(blob);
    } else if constexpr (std::is_same_v<Value, Duration>) {
      return value.count();
    } else if constexpr (std::is_arithmetic_v<Value>) {
      return std::isfinite(value) ? Json(value) : Json(std::to_string(value));
    } else if constexpr (std::is_enum_v<Value>) {
      return names(value).at(static_cast<std::size_t>(value));
    } else if constexpr (kIsInstance<Value, std::optional> || kIsInstance<Value, std::shared_ptr>) {
      if (!value) return nullptr;
      auto target = *value;
      return write(target);
    } else if constexpr (kIsInstance<Value, std::variant>) {
      return {{names(value).at(value.index()),
               std::visit([this](auto& chosen) { return this->write(chosen); }, value)}};
    } else if constexpr (kIsInstance<Value, std::map>) {
      // As pairs, since a file's name may not be UTF-8.
      Json list = Json::array();
      for (std::pair<std::string, execute::Data> file : value)
        list.push_back({{"path", write(file.first)}, {"content", write(file.second)}});
      return list;
    } else if constexpr (kIsInstance<Value, std::vector>) {
      Json list = Json::array();
      for (auto& item : value) list.push_back(write(item));
      return list;
    } else {
      Json object = Json::object();
      std::apply([&](auto... each) { (this->add(object, each), ...); }, fields(value));
      return object;
    }
  }

  template <typename Value>
  void add(Json& object, Field<Value> field) const {
    object[field.name] = write(field.value);
  }
  void add(Json& object, FilesField field) const {
    std::map<std::string, execute::Data> files;
    for (const auto& [path, text] : field.value) files.emplace(path, text);
    object[field.name] = write(files);
  }
  static void add(Json& /*object*/, Omitted /*field*/) {}

  const BlobWriter& store;
};

template <typename Value>
std::size_t index_of(const std::string& name, const Value& any) {
  const auto known = names(any);
  const auto found = std::ranges::find(known, name);
  if (found == known.end()) throw JudgeError(name + " is unknown here; upgrade this judge");
  return found - known.begin();
}

template <typename... Choices>
void choose(std::size_t index, std::variant<Choices...>& value) {
  value = std::array{std::variant<Choices...>(Choices())...}.at(index);
}

struct Reader {
  template <typename Value>
  void read(const Json& json, Value& value) const {
    if constexpr (std::is_same_v<Value, std::string>) {
      value = json.is_string() ? json.get<std::string>()
                               : from_base64(json.at("base64").get<std::string>()).value();
    } else if constexpr (std::is_same_v<Value, execute::Data>) {
      std::optional<Blob> blob;
      read(json, blob);
      if (blob) value = execute::Data(cache, cache.holds(*blob) ? *blob : fetch(blob->hash));
    } else if constexpr (std::is_same_v<Value, Duration>) {
      value = Duration(json.get<Duration::rep>());
    } else if constexpr (std::is_same_v<Value, double>) {
      value = json.is_string() ? std::stod(json.get<std::string>()) : json.get<double>();
    } else if constexpr (std::is_arithmetic_v<Value>) {
      value = json.get<Value>();
    } else if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(index_of(json.get<std::string>(), value));
    } else if constexpr (kIsInstance<Value, std::optional>) {
      value.reset();
      if (!json.is_null()) read(json, value.emplace(typename Value::value_type{}));
    } else if constexpr (kIsInstance<Value, std::shared_ptr>) {
      auto target = std::make_shared<std::remove_const_t<typename Value::element_type>>();
      read(json, *target);
      value = std::move(target);
    } else if constexpr (kIsInstance<Value, std::variant>) {
      choose(index_of(json.begin().key(), value), value);
      std::visit([&](auto& chosen) { this->read(json.front(), chosen); }, value);
    } else if constexpr (kIsInstance<Value, std::map>) {
      for (const Json& file : json) {
        std::string path;
        read(file.at("path"), path);
        read(file.at("content"), value[path]);
      }
    } else if constexpr (kIsInstance<Value, std::vector>) {
      for (const Json& item : json) read(item, value.emplace_back());
    } else {
      const auto count_taken = [&](auto... each) { return (this->take(json, each) + ...); };
      // A field that this release does not know could change a verdict.
      if (std::apply(count_taken, fields(value)) != json.size())
        throw JudgeError("a newer judge stored the problem; upgrade this one");
    }
  }

  template <typename Value>
  [[nodiscard]] std::size_t take(const Json& object, Field<Value> field) const {
    if (object.contains(field.name)) read(object.at(field.name), field.value);
    return object.count(field.name);
  }
  [[nodiscard]] std::size_t take(const Json& object, FilesField field) const {
    std::map<std::string, execute::Data> files;
    read(object.at(field.name), files);
    for (const auto& [path, data] : files) field.value[path] = data.read();
    return 1;
  }
  static std::size_t take(const Json& /*object*/, Omitted /*field*/) { return 0; }

  /// Copies it into the cache.
  [[nodiscard]] Blob fetch(const std::string& hash) const {
    const TemporaryFolder scratch(cache.scratch());
    const Fd file = open(hash, scratch.path() / "file");
    Blob blob = cache.put([&](const ChunkSink& sink) { for_each_chunk(file, sink); });
    if (blob.hash == hash) return blob;
    throw JudgeError(fmt::format(
        "the server's file {} is damaged; upload the problem again, or restart the server", hash));
  }

  const BlobReader& open;
  Store& cache;
};

}  // namespace
}  // namespace stored

std::string store_problem(evaluate::PreparedProblem problem, const BlobWriter& write) {
  return write(memory_file(write_document({{"problem", stored::Writer{write}.write(problem)}})))
      .hash;
}

evaluate::PreparedProblem fetch_problem(const std::string& revision, const BlobReader& read,
                                        Store& cache) {
  const stored::Reader reader{read, cache};
  // Not parse_json(), whose bound on nesting is for what clients send.
  const auto document = Json::parse(execute::Data(cache, reader.fetch(revision)).read());
  if (document.at("version") != kDocumentVersion) {
    throw JudgeError(
        "another release stored the problem; see the server's log, and upgrade its workers");
  }
  evaluate::PreparedProblem problem;
  reader.read(document.at("problem"), problem);
  for_each_program(problem.judging, [&](ProgramSource& source) {
    source.place = problem.name;  // for messages, as is the path
    source.path = source.loaded->main_file;
  });
  return problem;
}

}  // namespace judge::server
