#include "xqftools/print/words.h"

#include <algorithm>

#include "common/text/script_count.h"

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
