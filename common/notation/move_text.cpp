#include "common/notation/move_text.h"

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/notation/chinese.h"
#include "common/notation/coordinates.h"
#include "common/notation/san.h"
#include "common/notation/vietnamese.h"
#include "common/notation/wxf.h"
#include "common/rules/names.h"

namespace chuhe {
namespace {

std::string_view without_check_sign(std::string_view word) {
  while (word.ends_with('+') || word.ends_with('#')) word.remove_suffix(1);
  return word;
}

/// `P` and `B` name other pieces in Vietnamese than in WXF. This tells whether WXF's piece could ever move so.
bool suits_wxf(const RelativeMove& move) {
  using enum RelativeMove::Direction;
  const int files = std::abs(move.file - move.number);
  if (move.file == 0 || move.direction == Promote) return true;
  if (move.type == Xiangqi::PieceType::Elephant) return move.direction != Sideways && files == 2;
  if (move.type == Xiangqi::PieceType::Soldier)
    return move.direction == Forward || (move.direction == Sideways && files == 1);
  return true;
}

[[gnu::noinline]] std::optional<RelativeMove> parse_relative(std::string_view word) {
  const auto wxf = parse_wxf(word);
  if (wxf && suits_wxf(*wxf)) return wxf;
  if (const auto move = parse_vietnamese(word)) return move;
  if (wxf) return wxf;
  const auto move = take_chinese(word);
  return word.empty() ? move : std::nullopt;
}

/// `E5e7` is an elephant's move from rank 5, while `E5E7` and `e5e7` are coordinates.
bool has_case_of_san(std::string_view word) {
  return word.size() > 2 && to_lower(word[0]) != word[0] && to_upper(word[word.size() - 2]) != word[word.size() - 2];
}

template <Game G>
Candidates<G> match_san(const Diagram<G>& pos, std::string_view word, int first_rank, bool any_case) {
  const auto san = parse_san<G>(word, any_case);
  return san ? find_moves<G>(pos, *san, first_rank) : Candidates<G>();
}

/// Letter case is ignored only where it cannot be the standard one, so that an illegal move stays illegal.
template <Game G>
[[gnu::noinline]] Candidates<G> match_san_in_any_case(const Diagram<G>& pos, std::string_view word, int first_rank) {
  if (has_case_of_san(word) && parse_san<G>(word)) return {};
  const Candidates<G> moves = match_san<G>(pos, word, first_rank, true);
  return moves.empty() ? match_san<G>(pos, to_lower(word), first_rank, false) : moves;
}

template <Game G>
Result<typename G::Move> read_typed_move(const Diagram<G>& pos, std::string_view text) {
  std::string word = to_narrow(text);
  word.erase(word.find_last_not_of("!? \t") + 1);
  if (!parse_vietnamese(word)) std::erase_if(word, is_space);

  Candidates<G> moves = match_move<G>(pos, word, kFirstRank<G>);
  if (std::same_as<G, Xiangqi> && notation_of(word) == Notation::San && (moves.empty() || to_upper(word[0]) == 'P'))
    if (const Candidates<G> from_one = match_move<G>(pos, word, 1); !from_one.empty()) moves = from_one;
  if (moves.empty()) return fail(Error{explain_mismatch<G>(pos, word, kFirstRank<G>, text)});
  if (moves.size() > 1)
    return fail("{} is ambiguous: it fits {} and {}", in_quotes(text), move_name(moves[0]), move_name(moves[1]));
  return moves[0];
}

}  // namespace

Result<Notation> parse_notation(std::string_view name) {
  return parse_choice<Notation>(name, kNotationNames, translate("a notation"));
}

std::string write_move(const Diagram<Xiangqi>& pos, Xiangqi::Move move, Notation notation) {
  if (notation == Notation::Iccs) return move.name();
  if (notation == Notation::San || notation == Notation::FairySan)
    return to_san(pos, move, notation == Notation::San ? 0 : 1);
  if (notation == Notation::Vietnamese) return to_vietnamese(pos, move);
  const RelativeMove relative = to_relative(pos, move);
  // A diagram can stack more like pieces than the notation has names for.
  if (relative.ordinal > (notation == Notation::Wxf ? 5 : 9)) return move.name();
  if (notation == Notation::Wxf) return to_wxf(relative);
  return to_chinese(relative, pos.side_to_move(),
                    notation == Notation::Chinese ? Script::Simplified : Script::Traditional);
}

std::string write_move(const Diagram<Chess>& pos, Chess::Move move, Notation notation) {
  return notation == Notation::Iccs ? move.name() : to_san(pos, move);
}

Result<Xiangqi::Move> read_move(const Diagram<Xiangqi>& pos, std::string_view text) {
  return read_typed_move<Xiangqi>(pos, text);
}

Result<Chess::Move> read_move(const Diagram<Chess>& pos, std::string_view text) {
  return read_typed_move<Chess>(pos, text);
}

std::optional<Notation> notation_of(std::string_view word) {
  word = without_check_sign(word);
  if (parse_wxf(word)) return Notation::Wxf;
  if (parse_vietnamese(word)) return Notation::Vietnamese;
  if (parse_relative(word)) return Notation::Chinese;
  if (has_case_of_san(word) && parse_san<Xiangqi>(word)) return Notation::San;
  if (parse_coordinates<Xiangqi>(word, 0) || parse_coordinates<Xiangqi>(word, 1) || parse_coordinates<Chess>(word))
    return Notation::Iccs;
  if (parse_san<Xiangqi>(word, true) || parse_san<Chess>(word, true) || parse_san<Xiangqi>(to_lower(word)))
    return Notation::San;
  return std::nullopt;
}

template <Game G>
[[gnu::flatten]] Candidates<G> match_move(const Diagram<G>& pos, std::string_view word, int first_rank) {
  word = without_check_sign(word);
  if constexpr (std::same_as<G, Xiangqi>)
    if (const auto relative = parse_relative(word)) return find_moves(pos, *relative);

  const auto coordinates = parse_coordinates<G>(word, first_rank);
  Candidates<G> moves =
      !coordinates || has_case_of_san(word) ? match_san<G>(pos, word, first_rank, false) : Candidates<G>();
  if (!moves.empty()) return moves;
  if (!coordinates)
    moves = match_san_in_any_case<G>(pos, word, first_rank);
  else if (pos.is_legal(*coordinates))
    moves.push_back(*coordinates);
  return moves;
}

template <Game G>
std::string explain_mismatch(const Diagram<G>& pos, std::string_view word, int first_rank, std::string_view written) {
  const auto illegal = [&](const std::string& reason) { return tr("{} is illegal: {}", in_quotes(written), reason); };
  word = without_check_sign(word);
  if constexpr (std::same_as<G, Xiangqi>)
    if (const auto relative = parse_relative(word)) return illegal(explain_illegal(pos, *relative));

  auto san = parse_san<G>(word);
  if (const auto move = parse_coordinates<G>(word, first_rank);
      move && !(san && san->lettered && has_case_of_san(word)))
    return illegal(explain_illegal(pos, *move));
  if (!san) san = parse_san<G>(word, true);
  if (!san) return tr("{} is not a move", in_quotes(written));
  const typename G::Piece piece(pos.side_to_move(), san->type);
  if (san->to_rank == san->kNotGiven) return illegal(tr("the king cannot castle there"));
  if constexpr (std::same_as<G, Xiangqi>)
    if (const int rank = san->to_rank - first_rank;
        san->promotion != G::PieceType::None && G::Square::exists(san->to_file, rank)) {
      const auto square = G::Square::at(san->to_file, rank);
      if (pos.piece_on(square).type() != san->type)
        return illegal(tr("there is no {} on {}", piece_noun(piece), point_name(square)));
      if (const typename G::Move move(square, square); !pos.is_legal(move)) return illegal(explain_illegal(pos, move));
    }
  return illegal(tr("no such {} {} can move to {}{}", side_adjective<G>(piece.color()), piece_noun(piece),
                    char('a' + san->to_file), san->to_rank));
}

template Candidates<Xiangqi> match_move<Xiangqi>(const Diagram<Xiangqi>&, std::string_view, int);
template Candidates<Chess> match_move<Chess>(const Diagram<Chess>&, std::string_view, int);
template std::string explain_mismatch<Xiangqi>(const Diagram<Xiangqi>&, std::string_view, int, std::string_view);
template std::string explain_mismatch<Chess>(const Diagram<Chess>&, std::string_view, int, std::string_view);

}  // namespace chuhe
