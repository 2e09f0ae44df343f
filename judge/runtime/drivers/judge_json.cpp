#include "judge_json.hpp"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

namespace judge_driver {
namespace {

char* next = nullptr;

/// Moves to the next value or closing bracket.
char peek() {
  if (next == nullptr) {
    struct stat input {};
    fstat(0, &input);
    next = static_cast<char*>(calloc(input.st_size + 1, 1));
    for (ssize_t done = 0, count = 1; count > 0; done += count) {
      count = pread(0, next + done, input.st_size - done, done);
    }
  }
  while (*next == ' ' || *next == ',' || (*next >= '\t' && *next <= '\r')) ++next;
  return *next;
}

FILE* result() {
  static FILE* const file = fdopen(3, "w");
  return file;
}

unsigned long read_code_unit() {
  const char digits[] = {next[0], next[1], next[2], next[3], '\0'};
  next += 4;
  return strtoul(digits, nullptr, 16);
}

/// Decodes what follows \u into UTF-8, which is never longer.
char* unescape_code(char* out) {
  unsigned long code = read_code_unit();
  if (code >= 0xd800 && code < 0xdc00) {
    next += 2;
    code = 0x10000 + ((code - 0xd800) << 10) + (read_code_unit() - 0xdc00);
  }
  const int extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const unsigned long leads[] = {0x00, 0xc0, 0xe0, 0xf0};
  *out++ = static_cast<char>(leads[extra] | code >> 6 * extra);
  for (int i = extra; i-- > 0;) *out++ = static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
  return out;
}

char unescape(char letter) {
  for (const char* pair = "b\bf\fn\nr\rt\t"; *pair != '\0'; pair += 2) {
    if (*pair == letter) return pair[1];
  }
  return letter;
}

}  // namespace

void begin_array() {
  peek();
  ++next;
}

bool has_element() {
  if (peek() != ']') return true;
  ++next;
  return false;
}

long long read_integer() {
  peek();
  return strtoll(next, &next, 10);
}

double read_double() {
  peek();
  return strtod(next, &next);
}

bool read_bool() {
  const bool value = peek() == 't';
  next += value ? 4 : 5;
  return value;
}

Text read_string() {
  peek();
  char* const start = ++next;
  char* out = start;
  for (char letter = *next++; letter != '"'; letter = *next++) {
    if (letter != '\\') {
      *out++ = letter;
    } else if (const char escaped = *next++; escaped == 'u') {
      out = unescape_code(out);
    } else {
      *out++ = unescape(escaped);
    }
  }
  return {start, static_cast<unsigned long>(out - start)};
}

void write_mark(const char* mark) {
  fputs(mark, result());
}

void write_integer(long long value) {
  fprintf(result(), "%lld", value);
}

void write_unsigned(unsigned long long value) {
  fprintf(result(), "%llu", value);
}

void write_double(double value) {
  char text[32];
  snprintf(text, sizeof text, "%.15g", value);
  if (strtod(text, nullptr) != value) snprintf(text, sizeof text, "%.17g", value);
  write_mark(text);
}

void write_string(Text text) {
  write_mark("\"");
  for (unsigned long i = 0; i < text.size; ++i) {
    const unsigned char byte = text.bytes[i];
    if (byte == '"' || byte == '\\') write_mark("\\");
    if (byte < 0x20) {
      fprintf(result(), "\\u%04x", byte);
    } else {
      fputc(byte, result());
    }
  }
  write_mark("\"");
}

void finish_call() {
  static const char* const wanted = getenv("JUDGE_CALLS");
  static long calls_left = wanted == nullptr ? 1 : strtol(wanted, nullptr, 10);
  write_mark("\n");
  fflush(nullptr);
  if (--calls_left <= 0) _Exit(0);
}

}  // namespace judge_driver
