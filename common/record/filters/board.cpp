#include "common/record/filters/board.h"

#include <algorithm>

#include "common/notation/characters.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/record/filter.h"

namespace chuhe {
namespace {

/// Takes one of the words, which have spaces between them, off the front of `text`.
bool take_any_word(std::string_view& text, std::string_view words) {
  for (const std::string_view word : split_words(words))
    if (equal_ignoring_case(text.substr(0, word.size()), word)) {
      text.remove_prefix(word.size());
      return true;
    }
  return false;
}

void skip_pattern_separators(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n,;.:=@+"), text.size()));
}

std::optional<Color> take_color_word(std::string_view& text) {
  skip_pattern_separators(text);
  std::optional<Color> color;
  if (take_any_word(text, "red white 红方 紅方 红 紅"))
    color = Color::White;
  else if (take_any_word(text, "black 黑方 黑"))
    color = Color::Black;
  skip_pattern_separators(text);
  return color;
}

/// Takes a piece's letter or Chinese name, and gives its letter in a FEN. It gives no piece if the game has none such.
template <Game G>
typename G::Piece take_piece_name(std::string_view& text) {
  constexpr std::u32string_view kNames = U"车車俥马馬傌炮砲包兵卒仕士相象帅帥将將";
  constexpr std::string_view kLetters = "RRRNNNCccPpAaBbKKkk";
  const Character first = first_character(text);
  text.remove_prefix(first.length);
  if (first.code > 0 && first.code < 0x80) return piece_from_fen_letter<G>(char(first.code));
  const std::size_t index = std::same_as<G, Xiangqi> ? kNames.find(first.code) : std::u32string_view::npos;
  return index == std::u32string_view::npos ? typename G::Piece() : piece_from_fen_letter<G>(kLetters[index]);
}

/// One side's material, in the bits of the first player.
struct SideMaterial {
  MaterialKey least = 0;
  MaterialKey open = 0;
  std::optional<Color> named;
  ByColor<bool> has_letter_of{};
  SoldierHeights heights{};
};

/// Spells out the set phrases for a side's advisors and elephants.
std::string with_guards_spelled_out(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> kPhrases[] = {{"士象全 仕相全 士相全 仕象全", "士士象象"},
                                                                        {"单缺士 单缺仕 單缺士 單缺仕", "士象象"},
                                                                        {"单缺象 单缺相 單缺象 單缺相", "士士象"}};
  std::string spelled(text);
  for (const auto& [phrases, pieces] : kPhrases)
    for (const std::string_view phrase : split_words(phrases))
      if (const std::size_t at = spelled.find(phrase); at != std::string::npos)
        spelled.replace(at, phrase.size(), pieces);
  return spelled;
}

int take_piece_count(std::string_view& text) {
  constexpr std::string_view kCounts[] = {"单 單 一 1", "双 雙 两 兩 二 2", "三 3", "四 4", "五 5", "6", "7", "8"};
  for (std::size_t i = 0; i < std::size(kCounts); ++i)
    if (take_any_word(text, kCounts[i])) return int(i) + 1;
  return 1;
}

/// Takes words such as the 高低 of 高低兵, each of which stands for `count` soldiers. Returns how many that makes.
int take_heights(std::string_view& text, int count, SoldierHeights& heights) {
  constexpr std::string_view kHeights[] = {"高", "低", "底 老"};
  int soldiers = 0;
  for (std::size_t height = 0; height < heights.size(); ++height)
    if (take_any_word(text, kHeights[height])) {
      heights[height] += count;
      soldiers += count;
    }
  return soldiers;
}

template <Game G>
std::optional<SideMaterial> read_side_material(std::string_view written) {
  const std::string spelled = with_guards_spelled_out(written);
  std::string_view text = spelled;
  SideMaterial side{.named = take_color_word(text)};
  for (; !text.empty(); skip_pattern_separators(text)) {
    const int stated = take_piece_count(text);
    const int soldiers = take_heights(text, stated, side.heights);
    const int count = std::max(stated, soldiers);
    const bool is_letter = first_character(text).length == 1;
    const auto piece = take_piece_name<G>(text);
    if (!piece || (soldiers > 0 && (is_letter || piece.type() != typename G::PieceType(1)))) return std::nullopt;
    side.has_letter_of[piece.color()] |= is_letter;
    if (piece.type() == G::PieceType::King) continue;
    const int shift = material_shift(typename G::Piece(Color::White, piece.type()));
    if (soldiers == 0 && take_any_word(text, "*"))
      side.open |= MaterialKey(15) << shift;
    else if ((side.least >> shift & 15) + count >= 15)
      return std::nullopt;
    else
      side.least += MaterialKey(count) << shift;
  }
  return side;
}

template <Game G>
void add_material_patterns(std::string_view first_text, std::string_view second_text,
                           std::vector<MaterialPattern>& patterns) {
  const std::optional<SideMaterial> first = read_side_material<G>(first_text);
  const std::optional<SideMaterial> second = read_side_material<G>(second_text);
  if (!first || !second) return;
  const auto is_written_as = [](const SideMaterial& side, Color color) {
    return side.has_letter_of[color] && !side.has_letter_of[~color];
  };
  for (const Color color : kColors) {
    if (first->named == ~color || second->named == color) continue;
    // Capitals against small letters name the colours, as in a FEN.
    if (!first->named && !second->named && is_written_as(*first, ~color) && is_written_as(*second, color)) continue;
    const int own = kMaterialBitsPerSide * int(color);
    const int other = kMaterialBitsPerSide * int(~color);
    patterns.push_back(
        {kGameKind<G>, first->least << own | second->least << other, first->open << own | second->open << other});
    patterns.back().heights[color] = first->heights;
    patterns.back().heights[~color] = second->heights;
  }
}

/// Empty if the text is no placement of this game.
template <Game G>
Placement<G> read_placement(std::string_view text) {
  Placement<G> placement;
  for (skip_pattern_separators(text); !text.empty(); skip_pattern_separators(text)) {
    const std::optional<Color> color = take_color_word(text);
    const auto piece = take_piece_name<G>(text);
    skip_pattern_separators(text);
    const auto square = parse_square<G>(to_lower(text.substr(0, 2)));
    if (!piece || !square || std::ranges::count(placement, *square, &PlacedPiece<G>::square) > 0) return {};
    text.remove_prefix(2);
    placement.push_back({{color.value_or(piece.color()), piece.type()}, *square});
  }
  return placement;
}

template <Game G>
Placement<G> placement_of(const Setup<G>& setup) {
  Placement<G> placement;
  for (const auto square : G::Square::all())
    if (setup.board[square]) placement.push_back({setup.board[square], square});
  return placement;
}

template <Game G>
void add_placements(Placement<G> placement, std::vector<AnyPlacement>& placements) {
  if (placement.empty()) return;
  placements.emplace_back(placement);
  if constexpr (std::same_as<G, Xiangqi>) {
    for (PlacedPiece<G>& placed : placement) placed.square = placed.square.mirrored();
    placements.emplace_back(std::move(placement));
  }
}

}  // namespace

bool MaterialPattern::matches(MaterialKey key) const {
  if (((key ^ least) & ~open) != 0) return false;
  for (int shift = 0; shift < 2 * kMaterialBitsPerSide; shift += 4)
    if ((key >> shift & 15) < (least >> shift & 15)) return false;
  return true;
}

bool MaterialPattern::has_heights() const {
  return heights[Color::Red] != SoldierHeights() || heights[Color::Black] != SoldierHeights();
}

bool MaterialPattern::matches_heights(const Diagram<Xiangqi>& pos) const {
  constexpr int kTopOfPalace = 7;
  constexpr int kLastRank = Xiangqi::Square::kRanks - 1;
  return std::ranges::all_of(kColors, [&](Color color) {
    SoldierHeights found{};
    for (const auto square : pos.board().pieces(color, Xiangqi::PieceType::Soldier)) {
      const int rank = square.seen_by(color).rank();
      ++found[rank < kTopOfPalace ? 0 : rank < kLastRank ? 1 : 2];
    }
    return std::ranges::equal(found, heights[color], std::greater_equal<>());
  });
}

Result<std::vector<MaterialPattern>> parse_material(std::string_view text) {
  const std::string narrow = to_narrow(text);
  std::vector<MaterialPattern> patterns;
  for (std::size_t at = 0; at < narrow.size() && trim(narrow).size() > 1; ++at) {
    std::string_view second = std::string_view(narrow).substr(at);
    if (!take_any_word(second, "- vs v 对 對")) continue;
    add_material_patterns<Xiangqi>(narrow.substr(0, at), second, patterns);
    add_material_patterns<Chess>(narrow.substr(0, at), second, patterns);
    break;
  }
  if (patterns.empty())
    return fail("{} is not the material of two sides, such as R-NAA, black:RP-R or 车对马双士", in_quotes(text));
  return patterns;
}

Result<std::vector<AnyPlacement>> parse_placement(std::string_view text) {
  std::vector<AnyPlacement> placements;
  if (const std::string narrow = to_narrow(text); narrow.find('/') == std::string::npos) {
    add_placements<Xiangqi>(read_placement<Xiangqi>(narrow), placements);
    add_placements<Chess>(read_placement<Chess>(narrow), placements);
  } else if (const Result<AnySetup> any = parse_any_setup(narrow)) {
    std::visit([&]<Game G>(const Setup<G>& setup) { add_placements<G>(placement_of(setup), placements); }, *any);
  } else {
    return fail(any.error());
  }
  if (placements.empty())
    return fail("{} is not a list of pieces on different points, such as Ce4,nc8 (Red's cannon, Black's horse)",
                in_quotes(text));
  return placements;
}

}  // namespace chuhe
