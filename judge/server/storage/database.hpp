#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace judge::server {

using SqlValue = std::variant<std::nullptr_t, std::int64_t, double, std::string_view>;
using SqlValues = std::initializer_list<SqlValue>;

class SqlRow {
 public:
  explicit SqlRow(sqlite3_stmt* statement) : statement_(statement) {}

  [[nodiscard]] std::string text(int column) const;
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] double real(int column) const;

 private:
  sqlite3_stmt* statement_;
};

using RowReader = std::function<void(const SqlRow&)>;

/// One connection to SQLite, for one thread at a time. Failures throw JudgeError.
class SqlConnection {
 public:
  explicit SqlConnection(const std::filesystem::path& file);
  SqlConnection(const SqlConnection&) = delete;
  SqlConnection& operator=(const SqlConnection&) = delete;
  ~SqlConnection();

  /// One statement, with a value for each ?. Returns how many rows it changed, if it can change
  /// any.
  std::size_t run(const std::string& sql, SqlValues values = {}, const RowReader& read = {});
  void run_script(const std::string& sql);
  void use_write_ahead_log();
  /// Rolls back the transaction, if SQLite has not done so itself.
  void undo();

 private:
  void check(int code) const;

  std::filesystem::path file_;
  sqlite3* handle_ = nullptr;
  std::map<std::string, sqlite3_stmt*> prepared_;
};

/// The service's database. Thread-safe, and reading never waits for writing.
class Database {
 public:
  enum class Survives { kPowerCut, kCrash };

  /// Creates it, or brings it up to the last of the `migrations`, each all or nothing. Its version
  /// is how many of them it has had. Throws InputError for a file that is newer or not ours.
  Database(const std::filesystem::path& file, const std::vector<std::string>& migrations);

  void read(const std::string& sql, SqlValues values, const RowReader& each);

  /// One transaction, which is undone if `change` throws.
  void write(const std::function<void(SqlConnection&)>& change,
             Survives survives = Survives::kPowerCut);

 private:
  void migrate(const std::vector<std::string>& migrations);

  std::filesystem::path file_;
  std::mutex writer_mutex_;
  SqlConnection writer_;
  std::mutex readers_mutex_;
  std::vector<std::unique_ptr<SqlConnection>> idle_readers_;
};

}  // namespace judge::server
