#include "common/text/name_key.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/text/script_table.h"

namespace chuhe {
namespace {

/// The letters of Vietnamese, pinyin and the European languages, with what is typed for them in ASCII.
constexpr std::pair<std::string_view, std::u32string_view> kAccented[] = {
    {"a", U"ÀÁÂÃÄÅàáâãäåĀāĂăĄąǍǎẠạẢảẤấẦầẨẩẪẫẬậẮắẰằẲẳẴẵẶặ"},
    {"ae", U"æÆ"},
    {"c", U"ÇçĆćĈĉĊċČč"},
    {"d", U"ĎďđĐðÐ"},
    {"e", U"ÈÉÊËèéêëĒēĔĕĖėĘęĚěẸẹẺẻẼẽẾếỀềỂểỄễỆệ"},
    {"g", U"ĜĝĞğĠġĢģ"},
    {"h", U"ĤĥħĦ"},
    {"i", U"ÌÍÎÏìíîïĨĩĪīĬĭĮįİǏǐỈỉỊịı"},
    {"j", U"Ĵĵ"},
    {"k", U"Ķķ"},
    {"l", U"ĹĺĻļĽľłŁ"},
    {"n", U"ÑñŃńŅņŇňǸǹ"},
    {"o", U"ÒÓÔÕÖòóôõöŌōŎŏŐőƠơǑǒỌọỎỏỐốỒồỔổỖỗỘộỚớỜờỞởỠỡỢợøØ"},
    {"oe", U"œŒ"},
    {"r", U"ŔŕŖŗŘř"},
    {"s", U"ŚśŜŝŞşŠšȘș"},
    {"ss", U"ß"},
    {"t", U"ŢţŤťȚț"},
    {"th", U"þÞ"},
    {"u", U"ÙÚÛÜùúûüŨũŪūŬŭŮůŰűŲųƯưǓǔǕǖǗǘǙǚǛǜỤụỦủỨứỪừỬửỮữỰự"},
    {"w", U"Ŵŵ"},
    {"y", U"ÝýÿŶŷŸỲỳỴỵỶỷỸỹ"},
    {"z", U"ŹźŻżŽž"}};

constexpr char32_t kFirstHan = 0x3400;

constexpr bool is_combining_accent(char32_t code) { return code >= 0x300 && code < 0x370; }

/// Greek and Cyrillic capitals become small letters.
constexpr char32_t small_letter(char32_t code) {
  if ((code >= U'Α' && code <= U'Ω') || (code >= U'А' && code <= U'Я')) return code + 0x20;
  if (code >= U'Ѐ' && code <= U'Џ') return code + 0x50;
  return code == U'ς' ? U'σ' : code;
}

char32_t script_key(char32_t code) {
  const std::span<const ScriptForm> table = script_table();
  const auto found = std::ranges::lower_bound(table, code, {}, &ScriptForm::form);
  return found != table.end() && found->form == code ? found->key : code;
}

void append_letter(std::string& key, char32_t code) {
  const auto* accented = std::ranges::find_if(
      kAccented, [&](const auto& letters) { return letters.second.find(code) != std::u32string_view::npos; });
  if (accented != std::end(kAccented))
    key += accented->first;
  else if (!is_combining_accent(code))
    append_utf8(key, small_letter(code));
}

}  // namespace

std::string name_key(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    const Character character = first_character(name);
    name.remove_prefix(character.length);
    const char32_t code = to_narrow(character.code);
    if (code >= kFirstHan)
      append_utf8(key, script_key(code));
    else if (code >= 0x80)
      append_letter(key, code);
    else if (!is_space(char(code)))
      key += to_lower(char(code));
  }
  return key;
}

}  // namespace chuhe
