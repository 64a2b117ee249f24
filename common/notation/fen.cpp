#include "common/notation/fen.h"

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/core/utf8.h"
#include "common/notation/coordinates.h"
#include "common/rules/games.h"

namespace chuhe {
namespace {

using Fields = std::span<const std::string_view>;

constexpr std::int64_t kLargestCounter = 1'000'000;
constexpr std::string_view kCastlingLetters = "KQkq";  // in the order of the rights' bits

/// By piece type.
template <Game G>
constexpr std::string_view kLetters = OnXiangqiBoard<G> ? " pabncrk" : " pnbrqk";

template <Game G>
Result<> read_rank(std::string_view text, int rank, Setup<G>& setup) {
  using Square = typename G::Square;
  const auto rank_name = [&] { return Square::at(0, rank).name().back(); };
  std::size_t file = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] >= '1' && text[i] <= '9') {
      file += text[i] - '0';
    } else if (const auto piece = piece_from_fen_letter<G>(text[i])) {
      if (file < Square::kFiles) setup.board[Square::at(int(file), rank)] = piece;
      ++file;
    } else {
      const std::size_t length = first_character(text.substr(i)).length;
      return fail("rank {} of the FEN, {}, has {}, which is neither a piece nor a count of empty points", rank_name(),
                  in_quotes(text), in_quotes(text.substr(i, length)));
    }
  }
  if (file != Square::kFiles)
    return fail("rank {} of the FEN, {}, has {} files instead of {}", rank_name(), in_quotes(text), file,
                Square::kFiles);
  return {};
}

template <Game G>
Result<> read_board(std::string_view text, Setup<G>& setup) {
  constexpr int kRanks = G::Square::kRanks;
  std::vector<std::string_view> ranks = split(text, '/');
  if (ranks.size() == kRanks + 1 && ranks.back().empty()) ranks.pop_back();
  if (ranks.size() != kRanks)
    return fail(Error{tr_plural("the FEN {} has {} rank instead of {}", "the FEN {} has {} ranks instead of {}",
                                ranks.size(), in_quotes(text), ranks.size(), kRanks)});
  for (int row = 0; row < kRanks; ++row)
    if (Result<> read = read_rank(ranks[row], kRanks - 1 - row, setup); !read) return read;
  return {};
}

Result<Color> read_side(std::string_view text) {
  if (equal_ignoring_case(text, "w") || equal_ignoring_case(text, "r")) return Color::White;
  if (equal_ignoring_case(text, "b")) return Color::Black;
  return fail("the FEN's side to move is {} instead of w or b", in_quotes(text));
}

/// Takes the castling and en passant fields off the front. XBoard leaves them out, and some write only one dash.
Result<> read_rights(Fields& fields, Xiangqi::Rights& /*rights*/) {
  for (int i = 0; i < 2 && !fields.empty() && fields.front() == "-"; ++i) fields = fields.subspan(1);
  return {};
}

Result<> read_rights(Fields& fields, Chess::Rights& rights) {
  if (!fields.empty() && fields[0] != "-")
    for (const char letter : fields[0]) {
      const std::size_t place = kCastlingLetters.find(letter);
      if (place == std::string_view::npos)
        return fail("the FEN's castling rights {} are not of KQkq", in_quotes(fields[0]));
      rights.castling |= 1 << place;
    }
  if (fields.size() > 1 && fields[1] != "-") {
    rights.en_passant = parse_square<Chess>(fields[1]);
    if (!rights.en_passant) return fail("the FEN's en passant field {} is not a square", in_quotes(fields[1]));
  }
  fields = fields.subspan(std::min<std::size_t>(fields.size(), 2));
  return {};
}

std::string write_rights(const Xiangqi::Rights& /*rights*/) { return "- -"; }

std::string write_rights(const Chess::Rights& rights) {
  std::string castling;
  for (std::size_t place = 0; place < kCastlingLetters.size(); ++place)
    if (rights.castling >> place & 1) castling += kCastlingLetters[place];
  return fmt::format("{} {}", castling.empty() ? "-" : castling, rights.en_passant ? rights.en_passant->name() : "-");
}

Result<> read_counter(Fields& fields, std::string_view name, int& counter) {
  if (fields.empty()) return {};
  if (fields.front() != "-") {
    const Result<std::int64_t> value = parse_integer(fields.front(), 0, kLargestCounter);
    if (!value) return fail("the FEN's {}: {}", translate(name), value.error().message);
    counter = int(*value);
  }
  fields = fields.subspan(1);
  return {};
}

}  // namespace

template <Game G>
char fen_letter(typename G::Piece piece) {
  const char letter = kLetters<G>[int(piece.type())];
  return piece.color() == Color::White ? to_upper(letter) : letter;
}

template <Game G>
typename G::Piece piece_from_fen_letter(char letter) {
  static constexpr auto kPieces = [] {
    std::array<typename G::Piece, 256> pieces{};
    const auto add = [&](char lower, std::size_t type) {
      pieces[std::uint8_t(lower)] = {Color::Black, typename G::PieceType(type)};
      pieces[std::uint8_t(to_upper(lower))] = {Color::White, typename G::PieceType(type)};
    };
    for (std::size_t type = 1; type < kLetters<G>.size(); ++type) add(kLetters<G>[type], type);
    if constexpr (OnXiangqiBoard<G>) {
      add('h', kLetters<G>.find('n'));
      add('e', kLetters<G>.find('b'));
    }
    return pieces;
  }();
  return kPieces[std::uint8_t(letter)];
}

template <Game G>
Result<Setup<G>> parse_setup(std::string_view fen) {
  const std::vector<std::string_view> words = split_words(fen);
  if (words.empty()) return fail("the FEN is empty");
  Setup<G> setup;
  if (const Result<> board = read_board(words[0], setup); !board) return fail(board.error());
  if (words.size() == 1) return setup;

  const Result<Color> side = read_side(words[1]);
  if (!side) return fail(side.error());
  setup.side_to_move = *side;
  Fields rest = Fields(words).subspan(2);
  Result<> read = read_rights(rest, setup.rights);
  if (read) read = read_counter(rest, msg("halfmove clock"), setup.halfmove_clock);
  if (read) read = read_counter(rest, msg("move number"), setup.fullmove_number);
  if (!read) return fail(read.error());
  if (!rest.empty()) return fail("the FEN goes on after its move number, with {}", in_quotes(rest.front()));
  setup.fullmove_number = std::max(setup.fullmove_number, 1);
  return setup;
}

template <Game G>
std::string to_fen(const Setup<G>& setup) {
  using Square = typename G::Square;
  std::array<char, std::size_t(Square::kRanks) * (Square::kFiles + 1)> board{};
  std::size_t length = 0;
  for (int rank = Square::kRanks - 1; rank >= 0; --rank) {
    int gap = 0;
    for (int file = 0; file < Square::kFiles; ++file) {
      const auto piece = setup.board[Square::at(file, rank)];
      gap = piece ? 0 : gap + 1;
      length -= std::size_t(gap > 1);  // the digit of a gap that grows is written over
      board[length++] = piece ? fen_letter<G>(piece) : char('0' + gap);
    }
    board[length++] = '/';
  }
  return fmt::format("{} {} {} {} {}", std::string_view(board.data(), length - 1),
                     setup.side_to_move == Color::White ? 'w' : 'b', write_rights(setup.rights), setup.halfmove_clock,
                     setup.fullmove_number);
}

template Result<Setup<Xiangqi>> parse_setup<Xiangqi>(std::string_view);
template Result<Setup<Chess>> parse_setup<Chess>(std::string_view);
template Result<Setup<Promotion>> parse_setup<Promotion>(std::string_view);
template std::string to_fen(const Setup<Xiangqi>&);
template std::string to_fen(const Setup<Chess>&);
template std::string to_fen(const Setup<Promotion>&);
template char fen_letter<Xiangqi>(Xiangqi::Piece);
template char fen_letter<Chess>(Chess::Piece);
template char fen_letter<Promotion>(Promotion::Piece);
template Xiangqi::Piece piece_from_fen_letter<Xiangqi>(char);
template Chess::Piece piece_from_fen_letter<Chess>(char);
template Promotion::Piece piece_from_fen_letter<Promotion>(char);

}  // namespace chuhe
