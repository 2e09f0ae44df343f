#include "statement/wording.hpp"

#include <algorithm>
#include <map>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace judge::statement {
namespace {

const std::map<std::string, std::string> kLanguageNames{
    {"ar", "arabic"},     {"az", "azerbaijani"}, {"bg", "bulgarian"}, {"cs", "czech"},
    {"da", "danish"},     {"de", "german"},      {"el", "greek"},     {"en", "english"},
    {"es", "spanish"},    {"et", "estonian"},    {"fa", "persian"},   {"fi", "finnish"},
    {"fr", "french"},     {"he", "hebrew"},      {"hr", "croatian"},  {"hu", "hungarian"},
    {"hy", "armenian"},   {"id", "indonesian"},  {"is", "icelandic"}, {"it", "italian"},
    {"ja", "japanese"},   {"ka", "georgian"},    {"kk", "kazakh"},    {"ko", "korean"},
    {"lt", "lithuanian"}, {"lv", "latvian"},     {"nl", "dutch"},     {"no", "norwegian"},
    {"pl", "polish"},     {"pt", "portuguese"},  {"ro", "romanian"},  {"ru", "russian"},
    {"sk", "slovak"},     {"sr", "serbian"},     {"sv", "swedish"},   {"th", "thai"},
    {"tr", "turkish"},    {"uk", "ukrainian"},   {"uz", "uzbek"},     {"vi", "vietnamese"},
    {"zh", "chinese"}};

struct Phrase {
  const char* korean;
  const char* russian;
};

const std::map<std::string, Phrase> kPhrases{
    {"Input", {"입력", "Входные данные"}},
    {"Output", {"출력", "Выходные данные"}},
    {"Interaction", {"인터랙션", "Протокол взаимодействия"}},
    {"Scoring", {"채점", "Система оценки"}},
    {"Subtasks", {"서브태스크", "Подзадачи"}},
    {"Constraints", {"제한", "Ограничения"}},
    {"Implementation", {"구현", "Реализация"}},
    {"Note", {"노트", "Замечание"}},
    {"Notes", {"노트", "Замечания"}},
    {"Explanation", {"설명", "Пояснение"}},
    {"Figure", {"그림", "Рисунок"}},
    {"Table", {"표", "Таблица"}},
    {"Problem", {"문제", "Задача"}},
    {"Time limit", {"시간 제한", "Ограничение времени"}},
    {"Memory limit", {"메모리 제한", "Ограничение памяти"}},
    {"Input file", {"입력 파일", "Входной файл"}},
    {"Output file", {"출력 파일", "Выходной файл"}},
    {"Sample input", {"예제 입력", "Пример ввода"}},
    {"Sample output", {"예제 출력", "Пример вывода"}},
    {"Sample interaction", {"예제 인터랙션", "Пример взаимодействия"}},
    {"Read", {"읽기", "Чтение"}},
    {"Write", {"쓰기", "Запись"}},
    {"Author", {"출제", "Автор"}},
    {"Source", {"출처", "Источник"}},
    {"License", {"라이선스", "Лицензия"}},
    {"Function", {"함수", "Функция"}},
    {"Class", {"클래스", "Класс"}},
    {"Method", {"메서드", "Метод"}},
    {"Start", {"시작", "Начало"}},
    {"End", {"종료", "Конец"}}};

}  // namespace

std::string language_named_by(const fs::path& file) {
  std::vector<std::string> words =
      split(substitute(lower_case(file.stem().string()), {{"_", "."}, {"-", "."}}), '.');
  words.push_back(file.parent_path().filename());
  for (const std::string& word : words) {
    for (const auto& [code, name] : kLanguageNames) {
      // A folder named "it" or "no" is likelier a problem's than a language's.
      if (word == name || (word == code && &word != &words.back())) return code;
    }
  }
  return std::ranges::count(words, "eng") > 0 ? "en" : "";
}

std::string language_of_text(std::string_view text) {
  // Markup and formulas are in Latin letters whatever the language is.
  const std::size_t enough = std::ranges::count_if(text, is_letter) / 4;
  std::size_t hangul = 0;
  std::size_t cyrillic = 0;
  while (!text.empty()) {
    const Character character = first_character(text).value_or(Character{0, 1});
    hangul += character.code >= U'가' && character.code <= U'힣' ? 2 : 0;
    cyrillic += character.code >= U'А' && character.code <= U'я' ? 1 : 0;
    text.remove_prefix(character.length);
  }
  if (hangul > enough) return "ko";
  return cyrillic > enough ? "ru" : "en";
}

std::string name_of_language(const std::string& code) {
  return kLanguageNames.at(code);
}

std::string translated(const std::string& phrase, const std::string& language) {
  const auto found = kPhrases.find(phrase);
  if (found == kPhrases.end() || !is_one_of(language, "ko ru")) return phrase;
  return language == "ko" ? found->second.korean : found->second.russian;
}

Section section_of(const Node& heading) {
  static const std::map<Section, std::string_view> kTitles{
      {Section::kLegend, "problem statement description problem-statement 문제 문제-설명"},
      {Section::kInput,
       "input input-format input-specification 입력 입력-형식 Входные-данные indata"},
      {Section::kOutput,
       "output output-format output-specification 출력 출력-형식 Выходные-данные utdata"},
      {Section::kInteraction, "interaction interaction-protocol 인터랙션 Протокол-взаимодействия"},
      {Section::kScoring, "scoring subtasks limits-and-scoring 채점 서브태스크 Система-оценки"},
      {Section::kSamples, "sample samples example examples 예제 예시"},
      {Section::kNotes,
       "note notes explanation hint 노트 힌트 예제-설명 Замечание Замечания Пояснение"}};
  if (!heading.is_heading()) return Section::kOther;
  const std::string title =
      substitute(lower_case(on_one_line(heading.plain_text())), {{" ", "-"}, {":", ""}});
  for (const auto& [section, titles] : kTitles) {
    if (is_one_of(title, titles)) return section;
  }
  return Section::kOther;
}

}  // namespace judge::statement
