#include <set>
#include <thread>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/language/catalogue.h"
#include "common/notation/fen.h"
#include "common/notation/move_text.h"
#include "common/rules/names.h"

namespace chuhe {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string number_error() { return parse_integer("x", 0, 1).error().message; }

TEST(Language, IsReadFromTagsAndLocales) {
  const std::pair<Language, std::string_view> cases[] = {
      {Language::English, "en en-GB EN_us.UTF-8"},
      {Language::SimplifiedChinese, "zh-Hans zh zh-CN zh_SG.GBK zh-Hans-HK"},
      {Language::TraditionalChinese, "zh-Hant zh_TW zh-hk zh_MO.UTF-8 zh-Hant-CN"},
      {Language::Vietnamese, "vi vi-VN vi_VN@x"}};
  for (const auto& [language, names] : cases) {
    EXPECT_EQ(to_string(language), split_words(names)[0]);
    for (const std::string_view name : split_words(names)) EXPECT_EQ(parse_language(name), language) << name;
  }
  EXPECT_EQ(parse_language("fr-FR").error().message,
            "'fr-FR' is not a language; choose one of en, zh-Hans, zh-Hant, vi");
  EXPECT_FALSE(parse_language(""));
}

TEST(Language, OfAProgramIsChineseOrEnglish) {
  EXPECT_EQ(language_of_locale("zh_CN.utf8"), Language::SimplifiedChinese);
  EXPECT_EQ(language_of_locale("zh-TW"), Language::TraditionalChinese);
  for (const char* locale : {"", "C", "C.UTF-8", "fr_FR.UTF-8", "vi_VN", "zh_CN.GBK"})
    EXPECT_EQ(language_of_locale(locale), Language::English) << locale;
  EXPECT_EQ(parse_program_language("vi").error().message, "'vi' is not a language; choose one of en, zh-Hans, zh-Hant");
}

TEST(ProcessLanguage, HoldsForNewThreadsUnlessAScopeOverridesIt) {
  set_process_language(Language::SimplifiedChinese);
  EXPECT_EQ(number_error(), "'x' 不是整数");
  std::thread([] {
    EXPECT_EQ(number_error(), "'x' 不是整数");
    const LanguageScope scope(Language::English);
    EXPECT_EQ(number_error(), "'x' is not a whole number");
  }).join();
  set_process_language(Language::English);
}

TEST(LanguageScope, NestsAndHoldsForItsThreadAlone) {
  {
    const LanguageScope outer(Language::SimplifiedChinese);
    {
      const LanguageScope inner(Language::Vietnamese);
      EXPECT_EQ(number_error(), "'x' không phải số nguyên");
    }
    EXPECT_EQ(number_error(), "'x' 不是整数");
    std::thread([] { EXPECT_EQ(number_error(), "'x' is not a whole number"); }).join();
    EXPECT_EQ(tr("no catalogue has {}", "this"), "no catalogue has this");
  }
  EXPECT_EQ(number_error(), "'x' is not a whole number");
}

TEST(LanguageScope, HasOneFormForEnglishPlurals) {
  EXPECT_EQ(parse_setup<Xiangqi>("9").error().message, "the FEN '9' has 1 rank instead of 10");
  EXPECT_EQ(parse_setup<Xiangqi>("9/9").error().message, "the FEN '9/9' has 2 ranks instead of 10");
  const LanguageScope scope(Language::TraditionalChinese);
  EXPECT_EQ(parse_setup<Xiangqi>("9/9").error().message, "FEN '9/9' 有 2 條橫線，應為 10 條");
}

TEST(PointNames, FollowTheBoard) {
  const auto error = [](Language language, PointNames points) {
    const LanguageScope scope(language, points);
    return read_move(Position<Xiangqi>::start(), "h0h5").error().message;
  };
  EXPECT_EQ(error(Language::English, PointNames::Coordinates),
            "'h0h5' is illegal: the horse cannot move from h0 to h5");
  EXPECT_EQ(error(Language::English, PointNames::Files),
            "'h0h5' is illegal: the horse cannot move from Red's file 2, rank 1 to Black's file 8, rank 5");
  EXPECT_EQ(error(Language::SimplifiedChinese, PointNames::Files),
            "'h0h5' 不合规则：马不能从红方二路第1线走到黑方8路第5线");
  EXPECT_EQ(error(Language::Vietnamese, PointNames::Coordinates), "'h0h5' không hợp lệ: Mã không đi được từ h0 đến h5");
}

TEST(PointNames, DifferForEachPointAndLeaveChessAlone) {
  const LanguageScope scope(Language::TraditionalChinese, PointNames::Files);
  std::set<std::string> names;
  for (const auto square : Xiangqi::Square::all()) names.insert(point_name(square));
  EXPECT_EQ(names.size(), 90U);
  EXPECT_EQ(point_name(Chess::Square::at(4, 3)), "e4");
}

template <Game G>
void expect_own_piece_names() {
  for (const Color color : kColors)
    for (int index = 1; index <= int(G::PieceType::King); ++index) {
      const auto type = typename G::PieceType(index);
      EXPECT_EQ(piece_noun(typename G::Piece(color, type)), G::piece_name(type));
    }
}

TEST(PieceNouns, AreTheGamesOwnInEnglish) {
  expect_own_piece_names<Xiangqi>();
  expect_own_piece_names<Chess>();
}

TEST(Catalogue, ReadsWhatGettextWrites) {
  const Catalogue catalogue(R"(msgid ""
msgstr "Language: vi\n"

#: a.cpp b.js
msgid "say "
"\"{}\""
msgstr ""
"nói\t"
"{0}\\"

msgctxt "verb"
msgid "open"
msgstr "mở"

msgid "{} game"
msgid_plural "{} games"
msgstr[0] "{} ván"

#~ msgid "old"
#~ msgstr "cũ")");
  EXPECT_THAT(catalogue.faults(), IsEmpty());
  EXPECT_EQ(catalogue.entries().size(), 3U);
  EXPECT_EQ(catalogue.find({.english = "say \"{}\""}), "nói\t{0}\\");
  EXPECT_EQ(catalogue.find(msg_in("verb", "open")), "mở");
  EXPECT_EQ(catalogue.find({.english = "open"}), "");
  EXPECT_EQ(catalogue.find({.english = "{} game"}), "{} ván");
  for (const PoEntry& entry : catalogue.entries()) EXPECT_EQ(entry.in_page, entry.english.starts_with("say"));
}

TEST(Catalogue, LeavesOutWhatCouldNotBeFormatted) {
  const auto with = [](std::string_view translation) {
    return Catalogue(fmt::format("msgid \"{{}} of {{:.1f}}\"\r\nmsgstr \"{}\"\r\n", translation));
  };
  for (const char* good : {"{} {:.1f}", "{1:.1f} {0}", "{0}{0}{1:.1f}", "{{{}}} {:.1f}"})
    EXPECT_EQ(with(good).entries().size(), 1U) << good;
  for (const char* bad : {"", "{}", "{} {}", "{:.1f} {}", "{} {:.1f} {}", "{} {1:.1f}", "{0} {01:.1f}", "{a} {1:.1f}",
                          "{} {:.1f", "{} {:.1f} }", "{} {:.1f} {", "{} {:.{}f}", "{} {:.1f}\\", "{} \" {:.1f}"}) {
    const Catalogue catalogue = with(bad);
    EXPECT_TRUE(catalogue.entries().empty()) << bad;
    EXPECT_EQ(catalogue.faults().size(), 1U) << bad;
  }
  const Catalogue fuzzy("\n#, fuzzy\nmsgid \"a\"\nmsgstr \"b\"");
  EXPECT_THAT(std::vector(fuzzy.faults().begin(), fuzzy.faults().end()), ElementsAre("3: 'a' is marked fuzzy"));
}

TEST(Catalogue, EachBuiltInOneIsWholeAndSound) {
  EXPECT_THAT(page_words(Language::English), IsEmpty());
  for (const Language language : {Language::SimplifiedChinese, Language::TraditionalChinese, Language::Vietnamese}) {
    const std::string path = fmt::format(CHUHE_SOURCE_DIR "/po/{}.po", to_string(language));
    const Catalogue file(read_file(path, 1 << 24).value());
    for (const std::string& fault : file.faults()) ADD_FAILURE() << path << ':' << fault;
    for (const PoEntry& entry : file.entries())
      EXPECT_EQ(catalogue_of(language)->find({entry.context, entry.english}), entry.translation);
    const auto words = page_words(language);
    EXPECT_THAT(words, testing::Contains(testing::Key("New game")));
    EXPECT_THAT(words, testing::Not(testing::Contains(testing::Key("the FEN is empty"))));
  }
}

}  // namespace
}  // namespace chuhe
