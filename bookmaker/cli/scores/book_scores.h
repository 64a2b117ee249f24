#pragma once

#include "bookmaker/cli/scores/statistics_options.h"
#include "bookmaker/formats/book_file.h"
#include "bookmaker/growth/scored_graph.h"

namespace chuhe::bookmaker {

inline constexpr cli::Option kScoresOption = {"stats", "DB", "show the scores that 'grow' has stored in this database"};

/// The scores of a book's moves: those of the database that --stats names, or else those that an OBK book has itself.
template <Game G>
class BookScores {
 public:
  static Result<BookScores> open(const BookFile<G>& book, const cli::Arguments& arguments) {
    const std::optional<std::string> path = arguments.value("stats");
    if (!path) return BookScores(book, nullptr);
    return open_statistics_for<G>(*path, store::Access::Read).map([&](std::unique_ptr<StatisticsDatabase> statistics) {
      return BookScores(book, std::move(statistics));
    });
  }

  /// Empty for a move without a score.
  std::string text(const Position<G>& pos, typename G::Move move) const {
    const std::optional<int> score = find(pos, move);
    return score ? score_text(*score) : "";
  }

  /// Fails if the database could not be read.
  Result<> status() const { return statistics_ ? statistics_->status() : Result<>(); }

 private:
  BookScores(const BookFile<G>& book, std::unique_ptr<StatisticsDatabase> statistics)
      : book_(&book), statistics_(std::move(statistics)) {}

  std::optional<int> find(const Position<G>& pos, typename G::Move move) const {
    if (statistics_) return score_among(statistics_->scores().moves(book::canonical_key(pos)), pos, move);
    for (const ProbeHit<G>& hit : book_->hits(pos))
      if (const book::ObkDetails& details = book_->details(book_->rows()[hit.row]);
          hit.move == move && !details.score_is_assumed)
        return details.score;
    return std::nullopt;
  }

  const BookFile<G>* book_;
  std::unique_ptr<StatisticsDatabase> statistics_;
};

}  // namespace chuhe::bookmaker
