/* Lets a C or C++ program of another protocol be a checker, interactor or validator in Polygon.
   Polygon lets these start no other program, so its main() is called here, with the arguments that
   it expects, and its exit code is translated as it ends. */

#ifdef __cplusplus
#include <cstdlib>
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int judge_code = -1;
__attribute__((noreturn)) static void judge_exit(int code) {
  judge_code = code & 255;
  exit(code);
}
#ifdef __cplusplus
namespace std {
using ::judge_exit;
}
#endif
#define exit judge_exit

@PROGRAM@

#undef exit
#ifdef _WIN32
#include <direct.h>
#include <io.h>
#include <process.h>
#include <signal.h>
#define judge_on_signal(handler) signal(SIGABRT, handler)
#define judge_make_folder(name) _mkdir(name)
#define judge_process_id _getpid
#define judge_duplicate _dup
#else
#define judge_make_folder(name) judge_mkdir(name, 0700)
#define judge_on_signal(handler) judge_signal(6, handler)
/* Their headers would take names such as "link" from the program. */
int judge_mkdir(const char*, unsigned) __asm__("mkdir");
void* judge_signal(int, void (*)(int)) __asm__("signal");
int judge_process_id(void) __asm__("getpid");
int judge_duplicate(int) __asm__("dup");
#endif

/* checker, interactor or validator; icpc, testlib, cms or exit-code. */
static const char* const judge_role = "@ROLE@";
static const char* const judge_protocol = "@PROTOCOL@";
/* The credit that accepts: whole, partial, or any, which is then ignored. With never, partial
   credit is a failure of the checker. */
static const char* const judge_credit = "@CREDIT@";
/* The scores that mean full credit: from "points" or score.txt, and from testlib's _pc(). */
static const double judge_full_points = @FULL_POINTS@;
static const double judge_full_percent = @FULL_PERCENT@;
/* Whether an interactor leaves its points for the checker. */
static const int judge_relays = @RELAYS@;
/* The program's arguments. Each row starts with the group that it is for, or with "". */
static const char* const judge_arguments[][@COLUMNS@] = {@ARGUMENTS@};

static int judge_count;
static char** judge_words;
static char judge_folder[64];

static int judge_is(const char* left, const char* right) { return strcmp(left, right) == 0; }

/* Reads a file that the program left, and removes it. Null if there is none. */
static char* judge_take(const char* name) {
  char path[128];
  snprintf(path, sizeof path, "%s%s", judge_folder, name);
  FILE* file = fopen(path, "rb");
  if (!file) return NULL;
  char* text = (char*)calloc(65538, 1);
  text[0] = '\n';
  if (fseek(file, -65536, SEEK_END) != 0) rewind(file);
  text[1 + fread(text + 1, 1, 65536, file)] = 0;
  fclose(file);
  remove(path);
  return text;
}

static const char* judge_after_last(const char* text, const char* mark) {
  const char* last = NULL;
  for (; text && (text = strstr(text, mark)) != NULL; ++text) last = text + strlen(mark);
  return last;
}

/* From 0 to 1; -1 for a rejection, and -2 for a failure. */
static double judge_read_credit(const char* said) {
  if (judge_is(judge_protocol, "exit-code")) return judge_code == 0 ? 1 : -1;
  if (judge_is(judge_protocol, "cms")) {
    fclose(stdout);
    const char* printed = judge_take("stdout.txt");
    char* end = NULL;
    const double share = strtod(printed, &end);
    return judge_code != 0 || end == printed || share < 0 ? -2 : share == 0 ? -1 : share;
  }
  if (judge_is(judge_protocol, "icpc")) {
    const char* score = judge_take("score.txt");
    const char* share = judge_take("score_multiplier.txt");
    if (judge_code != 42) return judge_code == 43 ? -1 : -2;
    if (judge_is(judge_credit, "any")) return 1;
    return score && judge_full_points > 0 ? atof(score) / judge_full_points : share ? atof(share) : 1;
  }
  const char* percent = judge_after_last(said, "\npartially correct (");
  const char* points = judge_after_last(said, "\npoints ");
  const char* part = judge_after_last(said, "\npartial ");
  double credit = -2;
  if (percent && !judge_after_last(said, "\nwrong ") &&
      (judge_code == atoi(percent) % 256 || judge_code == (atoi(percent) + 50) % 256)) {
    credit = atof(percent) / judge_full_percent;
  } else if (judge_code == 7 && points) {
    credit = judge_full_points > 0 ? atof(points) / judge_full_points : atof(points) < 1 ? atof(points) : 1;
  } else if (judge_code == 7 && part && strchr(part, '/')) {
    credit = atof(part) / atof(strchr(part, '/') + 1);
  } else if (judge_code <= 2 || judge_code == 4 || judge_code == 8) {
    credit = judge_code == 0 ? 1 : judge_code > 0 ? -1 : -2;
  }
  return credit == 0 ? -1 : credit;
}

/* Standard error went to a file, so this is a second stream on the same descriptor. */
static FILE* judge_messages;

static void judge_finish(void) {
  fflush(NULL);
  if (judge_is(judge_role, "validator"))
    _Exit(judge_code == 42 || (judge_code == 0 && !judge_is(judge_protocol, "icpc")) ? 0 : 3);
  fclose(stderr);
  const char* said = judge_take("stderr.txt");
  const char* message = judge_take("judgemessage.txt");
  double credit = judge_read_credit(said);
  judge_take("teammessage.txt");
  remove(judge_folder);
  if (credit > 1 + 1e-6 || (credit < 0 && credit != -1) || credit != credit) credit = -2;
  if (credit > 1 - 1e-6 || (credit >= 0 && judge_is(judge_credit, "any"))) credit = 1;
  if (credit > 0 && credit < 1 && judge_is(judge_credit, "never")) credit = -2;
  if (credit == 0 || (credit > 0 && credit < 1 && judge_is(judge_credit, "whole"))) credit = -1;
  if (judge_relays) {
    FILE* file = fopen(judge_words[2], "w");
    if (credit > 0 && credit < 1) fprintf(file, "%.10f\n", 100 * credit), credit = 1;
    fclose(file);
  }
  const int code = credit == 1 ? 0 : credit == -1 ? 1 : credit == -2 ? 3 : 7;
  if (code == 7) {
    fprintf(judge_messages, "points %.10f ", 100 * credit);
  } else {
    fputs(code == 0 ? "ok " : code == 1 ? "wrong answer " : "FAIL ", judge_messages);
  }
  /* On one line, so that none of its words passes for a verdict. */
  for (const char* byte = message ? message + 1 : said ? said + 1 : ""; *byte; ++byte)
    fputc(*byte == '\n' ? ' ' : *byte, judge_messages);
  fflush(judge_messages);
  _Exit(code);
}

/* Under this protocol, a failed assertion rejects. */
static void judge_on_abort(int number) {
  judge_code = number;
  judge_finish();
}

static int judge_start(void) {
  static char* words[@COLUMNS@ + 1];
  const char* group = "";
  for (int i = 1; i + 1 < judge_count; ++i) {
    if (judge_is(judge_words[i], "--group")) group = judge_words[i + 1];
  }
  size_t row = sizeof judge_arguments / sizeof *judge_arguments - 1;
  while (row > 0 && !judge_is(judge_arguments[row][0], group)) --row;
  if (!judge_is(judge_role, "validator")) {
    snprintf(judge_folder, sizeof judge_folder, "feedback-%d/", judge_process_id());
    judge_make_folder(judge_folder);
    char path[128];
    snprintf(path, sizeof path, "%sstderr.txt", judge_folder);
    judge_messages = fdopen(judge_duplicate(2), "w");
    if (judge_count < 3 || !freopen(path, "w", stderr)) _Exit(3);
    if (judge_is(judge_role, "checker") && !freopen(judge_words[2], "r", stdin)) _Exit(3);
    snprintf(path, sizeof path, "%sstdout.txt", judge_folder);
    if (judge_is(judge_protocol, "cms") && !freopen(path, "w", stdout)) _Exit(3);
    if (judge_is(judge_protocol, "exit-code")) judge_on_signal(judge_on_abort);
  }
  int count = 1;
  words[0] = judge_words[0];
  for (const char* word; (word = judge_arguments[row][count]) != NULL; ++count) {
    /* Polygon may give an interactor no answer. */
    words[count] = judge_is(word, "{input}")      ? judge_words[1]
                   : judge_is(word, "{output}")   ? judge_words[2]
                   : judge_is(word, "{answer}")   ? judge_words[judge_count > 3 ? 3 : 1]
                   : judge_is(word, "{feedback}") ? judge_folder
                                                  : strdup(word);
  }
  judge_exit(((int (*)(int, char**))(void (*)(void))main)(count, words));
}

/* This comes before the program's own objects, so that judge_finish() comes after their end. */
__attribute__((constructor(101))) static void judge_prepare(int count, char** words) {
#ifdef _WIN32
  count = __argc, words = __argv;
#endif
  judge_count = count, judge_words = words;
  atexit(judge_finish);
#ifndef __cplusplus
  judge_start();
#endif
}

#ifdef __cplusplus
static const int judge_started = judge_start();
#endif
