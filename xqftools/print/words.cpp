#include "xqftools/print/words.h"

#include <algorithm>

#include "common/core/utf8.h"
#include "common/text/encoding.h"

namespace chuhe::xqftools::print {
namespace {

constexpr std::string_view kLatinFonts = "Noto Serif, DejaVu Serif, Noto Serif CJK SC, LXGW WenKai, serif";

// clang-format off
constexpr Words kWords[] = {
    {"en", kLatinFonts, "Game {}", "round {}", "Notes by {}", "After {}", "Or", "{})",
     {"Red to move", "Black to move", "White to move"}, {"1–0", "0–1", "1–0"}, "½–½",
     "Puzzles", "Solutions", "Mate in {}", "Win material", "Win", "Draw"},
    {"zh-cn", "Noto Serif CJK SC, LXGW WenKai, serif", "第 {} 局", "第 {} 轮", "{} 评注", "{} 之后", "变着：", "变{}：",
     {"红先", "黑先", "白先"}, {"红胜", "黑胜", "白胜"}, "和棋",
     "练习题", "答案", "{} 步杀", "得子", "取胜", "求和"},
    {"zh-tw", "Noto Serif CJK TC, LXGW WenKai, serif", "第 {} 局", "第 {} 輪", "{} 評註", "{} 之後", "變著：", "變{}：",
     {"紅先", "黑先", "白先"}, {"紅勝", "黑勝", "白勝"}, "和棋",
     "練習題", "答案", "{} 步殺", "得子", "取勝", "求和"},
    {"vi", kLatinFonts, "Ván {}", "vòng {}", "Bình chú: {}", "Sau {}", "Biến:", "Biến {}:",
     {"Đỏ đi trước", "Đen đi trước", "Trắng đi trước"}, {"Đỏ thắng", "Đen thắng", "Trắng thắng"}, "Hòa",
     "Bài tập", "Lời giải", "Chiếu hết trong {} nước", "Ăn quân", "Thắng", "Hòa"}};
// clang-format on

/// Counts the Chinese characters of some text by their script.
class ScriptCount {
 public:
  void add(std::string_view text) {
    while (!text.empty() && han_ < kEnough) {
      const Character c = first_character(text);
      const std::string_view character = text.substr(0, c.length);
      text.remove_prefix(c.length);
      if (c.code < 0x4E00 || c.code > 0x9FFF) continue;
      ++han_;
      // GBK has both scripts, but its oldest part, GB 2312, only the simplified one.
      const std::string bytes = encode(character, Encoding::Gbk).bytes;
      const bool simplified = bytes.size() == 2 && std::uint8_t(bytes[0]) >= 0xB0 && std::uint8_t(bytes[1]) >= 0xA1;
      traditional_lead_ += int(is_in_code_page(character, Encoding::Big5)) - int(simplified);
    }
  }

  bool any() const { return han_ > 0; }
  bool is_traditional() const { return traditional_lead_ > 0; }

 private:
  static constexpr int kEnough = 2000;

  int han_ = 0;
  int traditional_lead_ = 0;
};

}  // namespace

const Words& Idiom::words() const { return kWords[int(language)]; }

Idiom idiom_of(std::span<const AnyRecord> records, std::optional<Notation> notation) {
  if (!notation) {
    ScriptCount count;
    for (const AnyRecord& any : records)
      std::visit(
          [&](const auto& record) {
            for (const Tag& tag : record.tags) count.add(tag.value);
            for (NodeId node = kRoot; node != kNoNode; node = record.tree.next(node))
              count.add(record.tree.annotation(node).comment);
          },
          any);
    const auto is_chess = [](const AnyRecord& any) { return std::holds_alternative<Record<Chess>>(any); };
    notation = count.is_traditional()                                   ? Notation::Traditional
               : count.any() || !std::ranges::all_of(records, is_chess) ? Notation::Chinese
                                                                        : Notation::San;
  }
  switch (*notation) {
    case Notation::Chinese: return {*notation, Language::SimplifiedChinese};
    case Notation::Traditional: return {*notation, Language::TraditionalChinese};
    case Notation::Vietnamese: return {*notation, Language::Vietnamese};
    default: return {*notation, Language::English};
  }
}

}  // namespace chuhe::xqftools::print
