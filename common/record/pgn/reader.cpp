#include "common/record/pgn/reader.h"

#include <algorithm>
#include <tuple>

#include "common/notation/characters.h"
#include "common/notation/fen.h"
#include "common/record/pgn/move_evidence.h"
#include "common/record/pgn/writer.h"
#include "common/record/replay.h"

namespace chuhe {
namespace {

/// The names that are given their usual letter case.
constexpr std::string_view kUsualTags[] = {"Event",    "Round",       "Date",     "Site",      "Red",       "RedTeam",
                                           "Black",    "BlackTeam",   "ECCO",     "Opening",   "Variation", "RedElo",
                                           "BlackElo", "White",       "WhiteElo", "WhiteTeam", "Title",     "Annotator",
                                           "Author",   "TimeControl", "ECO"};

/// The tags, sorted into those that a record keeps and those that say how to read it.
struct Header {
  Tags tags;
  std::string fen;
  std::string format;
  std::string variant;
  bool named_xiangqi = false;
  std::optional<Outcome> result;
};

Header sort_tags(std::vector<Tag>& tags) {
  Header header;
  for (Tag& tag : tags) {
    const auto is = [&](std::string_view name) {
      return name.size() == tag.name.size() && equal_ignoring_case(name, tag.name);
    };
    const auto plain_value = [&] { return to_lower(trim(to_narrow(tag.value))); };
    if (is("FEN")) {
      header.fen = trim(to_narrow(tag.value));
    } else if (is("Format")) {
      header.format = plain_value();
    } else if (is("Variant")) {
      header.variant = plain_value();
    } else if (is("Result")) {
      // A table may give the result for Red in one character.
      const std::string_view value = tag.value == "胜" || tag.value == "勝"   ? "1-0"
                                     : tag.value == "负" || tag.value == "負" ? "0-1"
                                                                              : std::string_view(tag.value);
      header.result = parse_outcome(value);
      if (!header.result && !trim(tag.value).empty() && tag.value != "?")
        header.tags.add({"ResultText", std::move(tag.value)});
    } else if (is("Game")) {
      header.named_xiangqi =
          tag.value == "Chinese Chess" || plain_value() == "chinese chess" || plain_value() == "xiangqi";
      if (!header.named_xiangqi && !trim(tag.value).empty()) header.tags.add({"GameName", std::move(tag.value)});
    } else if (!is("SetUp")) {
      if (const auto* usual = std::ranges::find_if(kUsualTags, is); usual != std::end(kUsualTags) && *usual != tag.name)
        tag.name = *usual;
      header.tags.add(std::move(tag));
    }
  }
  return header;
}

/// What the tags say the game is, if they do.
Result<std::optional<GameKind>> stated_game(const Header& header) {
  const std::string_view variant = header.variant;
  if (variant == "xiangqi" || variant == "chinese chess" || header.named_xiangqi) return GameKind::Xiangqi;
  const bool orthodox =
      variant == "standard" || variant == "normal" || variant == "chess" || variant == "from position";
  if (!variant.empty() && !orthodox)
    return fail("the variant {} is neither Xiangqi nor orthodox chess", in_quotes(variant));
  if (header.tags.find("Red")) return GameKind::Xiangqi;
  if (!header.fen.empty())
    return std::ranges::count(header.fen, '/') == Chess::Square::kRanks - 1 ? GameKind::Chess : GameKind::Xiangqi;
  return orthodox ? std::optional(GameKind::Chess) : std::nullopt;
}

/// The number of Xiangqi's first rank, where the moves show it.
std::optional<int> evident_first_rank(const PgnGame& game, const Header& header) {
  if (equal_ignoring_case(header.format, format_tag(Notation::San))) return 0;
  if (equal_ignoring_case(header.format, format_tag(Notation::FairySan))) return 1;
  for (NodeId node = 1; std::size_t(node) <= game.tree.move_count(); ++node) {
    const std::string_view word = game.tree.move(node).text();
    if (game.tree.move(node).relative) return 0;
    if (const std::size_t zero = word.find('0', 1); zero != std::string_view::npos && notation_of(word))
      return word[zero - 1] == '1' ? 1 : 0;
  }
  return std::nullopt;
}

/// Fairy-Stockfish names a soldier, and XBoard never does.
std::optional<int> first_rank_by_soldiers(const MoveTree<PgnMove>& tree) {
  for (NodeId node = 1; std::size_t(node) <= tree.move_count(); ++node) {
    const std::string_view word = tree.move(node).text();
    if (word.starts_with('P')) return 1;
    if (word.size() == 2) return 0;
  }
  return std::nullopt;
}

template <Game G>
struct WordReading {
  Dialect dialect;
  const PgnMove* refused = nullptr;  ///< for its number, which gives it to the other side
  std::string_view refusal;

  Candidates<G> match(const Diagram<G>& pos, const PgnMove& move) const {
    return &move == refused ? Candidates<G>() : match_word<G>(pos, move, dialect);
  }
  std::string explain(const Diagram<G>& pos, const PgnMove& move) const {
    return &move == refused ? tr("{}; a move before it is missing or too many", refusal)
                            : explain_word<G>(pos, move, dialect);
  }
  static std::string text(const PgnMove& move) { return std::string(move.text()); }
  static FilePlace place(const PgnMove& move) { return FilePlace::line(move.line); }
};

/// `side` moves first, if it is given.
template <Game G>
RecordEntry replay_as(const PgnGame& game, const Header& header, const Dialect& dialect, std::optional<Color> side) {
  RecordEntry entry;
  Record<G> record;
  const FilePlace fen_place = FilePlace::line(game.fen_line);
  static const std::string usual_fen = to_fen(record.start);
  if (!header.fen.empty() && header.fen != usual_fen) {
    const Result<Setup<G>> setup = parse_setup<G>(header.fen);
    if (!setup) return {.faults = {{Severity::Error, fen_place, setup.error().message}}};
    record.start = *setup;
  }
  if (side) record.start.side_to_move = *side;
  if (!dialect.promotion) check_start(record, fen_place, entry.faults);
  if (const Result<Diagram<G>> start = to_diagram(record.start)) {
    WordReading<G> reading{dialect};
    const auto conflict = find_conflict(game.tree, record.start.side_to_move, !header.fen.empty());
    if (conflict && conflict->swaps_colours) reading = {dialect, &game.tree.move(conflict->node), conflict->what};
    record.tree = Replay<G, PgnMove, WordReading<G>>(game.tree, reading, entry.faults).from(*start);
    if (const PgnMove* move = conflict && !conflict->swaps_colours ? &game.tree.move(conflict->node) : nullptr)
      add_fault(entry.faults, {Severity::Warning, FilePlace::line(move->line), conflict->what});
  } else {
    record.tree.annotate(kRoot) = game.tree.annotation(kRoot);
    if (game.tree.move_count() > 0)
      entry.faults.push_back({Severity::Error, fen_place, tr("its moves cannot be played, and are dropped")});
  }
  entry.record = std::move(record);
  return entry;
}

/// The side to move by a title, the introduction, or a table's column.
std::optional<Color> side_in_words(const PgnGame& game, const Header& header) {
  for (const std::string_view name : {"Side", "Turn"})
    if (const std::string side = to_lower(header.tags[name]); side == "b" || side == "black" || side.starts_with("黑"))
      return Color::Black;
  const std::optional<Color> side = stated_first_side(header.tags["Title"]);
  return side ? side : stated_first_side(game.tree.annotation(kRoot).comment);
}

/// A FEN's side to move holds. Without one, the text's evidence goes first, and then the side whose moves are legal.
/// From the usual start, Black moves first only on evidence.
RecordEntry replay_as(const PgnGame& game, const Header& header, const Dialect& dialect) {
  const auto replay = [&](std::optional<Color> side) {
    return with_game(dialect.game, [&]<Game G>() { return replay_as<G>(game, header, dialect, side); });
  };
  const bool has_fen = !header.fen.empty();
  if (header.fen.find_first_of(" \t") != std::string::npos) return replay({});
  std::optional<Color> evident = evident_first_side(game.tree, has_fen);
  if (has_fen && !evident) evident = side_in_words(game, header);
  const Color likely = evident.value_or(Color::Red);
  RecordEntry entry = replay(likely);
  if (!entry.has_errors() || (!has_fen && likely == Color::Red)) return entry;
  RecordEntry other = replay(~likely);
  return other.move_count() > entry.move_count() ? std::move(other) : std::move(entry);
}

bool has_spelling(const MoveTree<PgnMove>& tree, PgnMove::Spelling spelling) {
  for (NodeId node = 1; std::size_t(node) <= tree.move_count(); ++node)
    if (tree.move(node).spelling == spelling) return true;
  return false;
}

/// `P3.4` moves a soldier in WXF, and a cannon in Vietnamese. The game's other moves tell which it is in.
RecordEntry replay_lettered(const PgnGame& game, const Header& header, Dialect dialect) {
  using enum PgnMove::Spelling;
  const auto is_stated = [&](Notation notation) { return equal_ignoring_case(header.format, format_tag(notation)); };
  const bool shows_vietnamese = has_spelling(game.tree, Vietnamese);
  const bool shows_wxf = has_spelling(game.tree, Wxf);
  dialect.vietnamese = shows_vietnamese == shows_wxf ? is_stated(Notation::Vietnamese) : shows_vietnamese;
  RecordEntry entry = replay_as(game, header, dialect);
  entry.notation = dialect.vietnamese ? Notation::Vietnamese : Notation::Wxf;
  if (shows_vietnamese != shows_wxf || is_stated(Notation::Vietnamese)) return entry;
  if (!entry.has_errors() && is_stated(Notation::Wxf)) return entry;

  dialect.vietnamese = true;
  RecordEntry other = replay_as(game, header, dialect);
  other.notation = Notation::Vietnamese;
  if (other.move_count() > entry.move_count()) return other;
  if (!other.has_errors() && has_spelling(game.tree, WxfOrVietnamese))
    entry.faults.push_back({Severity::Warning, FilePlace::line(game.line),
                            tr("the moves are taken for WXF, but are also legal in Vietnamese notation; to "
                               "read them so, add [Format \"{}\"]",
                               format_tag(Notation::Vietnamese))});
  return entry;
}

/// Tries the dialects that the game may be in, the likeliest first, and keeps the one that plays most moves.
RecordEntry replay_game(const PgnGame& game, const Header& header, std::optional<GameKind> kind, bool promotion) {
  std::optional<Notation> notation;
  if (game.tree.move_count() > 0) {
    const PgnMove& first = game.tree.move(1);
    if (first.relative && !kind) kind = GameKind::Xiangqi;
    if (first.relative && !first.is_chinese() && kind == GameKind::Xiangqi)
      return replay_lettered(game, header, {.promotion = promotion});
    notation = first.is_chinese() ? Notation::Chinese : notation_of(first.text());
  }
  const bool san = notation == Notation::San;
  const std::optional<int> evident = kind == GameKind::Chess ? std::nullopt : evident_first_rank(game, header);
  const std::optional<int> likely = evident ? evident : san ? first_rank_by_soldiers(game.tree) : 0;
  const bool chess_first = san || header.tags.find("White");
  const bool vietnamese = equal_ignoring_case(header.format, format_tag(Notation::Vietnamese));
  const auto xiangqi = [&](int first_rank) { return Dialect{GameKind::Xiangqi, first_rank, vietnamese, promotion}; };

  FixedVector<Dialect, 3> dialects;
  if (kind == GameKind::Chess || (!kind && chess_first)) dialects.push_back({GameKind::Chess, 1});
  if (kind != GameKind::Chess) dialects.push_back(xiangqi(likely.value_or(1)));
  if (kind != GameKind::Chess && !evident) dialects.push_back(xiangqi(1 - likely.value_or(1)));
  if (!kind && !chess_first) dialects.push_back({GameKind::Chess, 1});

  Dialect chosen = dialects[0];
  RecordEntry best = replay_as(game, header, chosen);
  for (std::size_t i = 1; i < dialects.size() && best.has_errors(); ++i)
    if (RecordEntry other = replay_as(game, header, dialects[i]); other.move_count() > best.move_count()) {
      best = std::move(other);
      chosen = dialects[i];
    }
  const bool from_one = chosen.game == GameKind::Xiangqi && chosen.first_rank == 1;
  if (from_one && !likely && !best.has_errors() && !replay_as(game, header, xiangqi(0)).has_errors())
    best.faults.push_back({Severity::Warning, FilePlace::line(game.line),
                           tr("the ranks are taken to count from 1, but the moves are also legal from 0; "
                              "to read them so, add [Format \"{}\"]",
                              format_tag(Notation::San))});
  best.notation = san && from_one ? Notation::FairySan : notation;
  return best;
}

/// Programs that grew from chess call Red White.
Tags with_red_for_white(Tags tags) {
  if (!tags.find("White") || tags.find("Red")) return tags;
  Tags renamed;
  for (const Tag& tag : tags)
    renamed.add({tag.name.starts_with("White") ? "Red" + tag.name.substr(5) : tag.name, tag.value});
  return renamed;
}

}  // namespace

RecordEntry to_entry(PgnGame& game, const ReadOptions& options) {
  if (game.is_rejected) return {.faults = std::move(game.faults), .place = FilePlace::line(game.line)};
  Header header = sort_tags(game.tags);
  const auto kind = stated_game(header);
  RecordEntry entry =
      kind ? replay_game(game, header, *kind ? *kind : options.game, options.promotion)
           : RecordEntry{.faults = {{Severity::Error, FilePlace::line(game.line), kind.error().message}}};
  entry.place = FilePlace::line(game.line);
  entry.faults.insert(entry.faults.end(), game.faults.begin(), game.faults.end());
  const auto decided = [](std::optional<Outcome> result) { return result && result != Outcome::Ongoing; };
  if (decided(header.result) && decided(game.result) && header.result != game.result)
    entry.faults.push_back({Severity::Warning, entry.place,
                            tr("the Result tag's {} is taken, but the moves end with {}", to_string(*header.result),
                               to_string(*game.result))});
  std::ranges::sort(entry.faults, {}, [](const Fault& fault) { return std::tie(fault.place.number, fault.message); });
  if (!entry.record) return entry;
  std::visit(
      [&]<Game G>(Record<G>& record) {
        record.tags = std::same_as<G, Xiangqi> ? with_red_for_white(std::move(header.tags)) : std::move(header.tags);
        if (!game.has_pgn_tags) cut_long_tags(record.tags, entry.place, entry.faults);
        record.result = decided(header.result) ? *header.result : game.result.value_or(Outcome::Ongoing);
      },
      *entry.record);
  return entry;
}

Result<bool> read_pgn(ByteSource& source, const ReadOptions& options, const RecordSink& sink) {
  PgnParser parser(source, options);
  bool found = false;
  bool has_tags = false;
  for (PgnGame game; parser.parse(game); game = PgnGame()) {
    found = true;
    has_tags |= game.has_pgn_tags;
    RecordEntry entry = to_entry(game, options);
    entry.encoding = parser.encoding();
    if (!sink(std::move(entry))) return has_tags;
  }
  return check_end_of_text(source, found).map([&] { return has_tags; });
}

Result<> check_end_of_text(const ByteSource& source, bool has_games) {
  if (source.failure()) return fail(*source.failure());
  if (!has_games) return fail("not a game record: it is text without tags or moves");
  return {};
}

RecordFormat format_of_text(bool has_tags, std::string_view path) {
  return has_tags || has_pgn_extension(path) ? RecordFormat::Pgn : RecordFormat::Text;
}

}  // namespace chuhe
