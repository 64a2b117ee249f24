#include "bookmaker/cli/destination.h"

#include <algorithm>

#include "bookmaker/cli/commands.h"
#include "common/bookmaking/book_cutter.h"
#include "common/cli/inputs.h"
#include "common/core/strings.h"

namespace chuhe::bookmaker {
namespace {

bool is_stream(const std::string& path) {
  return path == "-" || (cli::identify(path) && !cli::is_folder(path) && !is_plain_file(path));
}

/// The score for a position's moves that have none, if others have one. GUIs would take their weights for scores.
template <Game G>
std::optional<int> assumed_score(const BookFile<G>& book, std::span<const book::Row> rows) {
  std::optional<int> best;
  for (const book::Row& row : rows) best = std::max(best, book.details(row).score);
  return best ? std::optional(*best - book::CutOptions().max_loss) : std::nullopt;
}

}  // namespace

template <Game G>
BookDestination<G>::BookDestination(const std::string& path)
    : path_(path), edits_path_(is_stream(path) ? "" : edits_path(path)), book_guard_(path), edits_guard_(edits_path_) {}

template <Game G>
Result<BookDestination<G>> BookDestination<G>::open(const std::string& path) {
  BookDestination destination(path);
  return EditLog<G>::load(destination.edits_path_).map([&](EditLog<G> edits) {
    destination.edits_ = std::move(edits);
    return std::move(destination);
  });
}

template <Game G>
bool BookDestination<G>::is_another_file(const std::string& source) const {
  return source == "-" || cli::identify(source) != cli::identify(path_);
}

template <Game G>
Result<> BookDestination<G>::note_edits(const std::string& source, std::span<const Edit<G>> edits) {
  if (is_another_file(source) && !is_stream(source) && !edits_path_.empty()) {
    const Result<EditLog<G>> earlier = EditLog<G>::load(edits_path(source));
    if (!earlier) return fail(earlier.error());
    edits_.adopt(*earlier);
  }
  for (const Edit<G>& edit : edits) edits_.note(edit);
  return {};
}

template <Game G>
Result<> BookDestination<G>::note_prunes(const std::string& source, std::vector<Edit<G>> prunes) {
  if (is_another_file(source)) {
    edits_.forget_prunes();
    std::erase_if(prunes, [&](const Edit<G>& prune) { return edits_.has_move_of(prune); });
  }
  return note_edits(source, prunes);
}

template <Game G>
Result<> BookDestination<G>::commit(BookWriter& writer) const {
  if (edits_path_.empty()) return writer.commit();
  // The edits go first: if the program dies between the two, the next book still gets them.
  return writer.finish().and_then([&] {
    return book_guard_.replace([&] {
      return edits_guard_.check()
          .and_then([&] { return edits_.changed() ? cli::write_output(edits_path_, edits_.text()) : Result<>(); })
          .and_then([&] { return writer.commit(); });
    });
  });
}

template <Game G>
std::string BookDestination<G>::describe_edits() const {
  if (edits_path_.empty() || !has_edits()) return {};
  return tr_plural("applied {} edit, noted in {}", "applied {} edits, noted in {}", edits_.size(), edits_.size(),
                   printable(edits_path_)) +
         '\n';
}

template <Game G>
Result<> BookDestination<G>::save(BookFile<G>& book) const {
  Result<BookWriter> writer = BookWriter::open(path_, book.kind());
  if (!writer) return fail(writer.error());
  apply_edits(book);
  write_rows(book, *writer);
  return commit(*writer).map([&] {
    cli::print_message(describe_edits() +
                       describe_written(path_, book.kind(), book.rows().size(), book.count_positions()));
  });
}

template <Game G>
void write_rows(const BookFile<G>& book, BookWriter& writer) {
  std::vector<book::Row> run;
  for (std::span<const book::Row> rest = book.rows(); !rest.empty(); rest = rest.subspan(run.size())) {
    run.assign(rest.begin(),
               std::ranges::find_if(rest, [&](const book::Row& row) { return row.key != rest.front().key; }));
    if (book.kind() == book::BookKind::Obk)
      book::put_customary_moves_first(run);
    else
      book::fit_weights(run);
    if (book.kind() == book::BookKind::Polyglot && run.front().key != 0)
      std::ranges::stable_sort(run, std::greater(), &book::Row::weight);
    const std::optional<int> assumed = assumed_score(book, run);
    for (const book::Row& row : run) {
      book::ObkDetails details = book.details(row);
      if (assumed && !details.score) {
        details.score = assumed;
        details.score_is_assumed = true;
      }
      writer.add(row, details);
    }
  }
}

Result<> check_edits(const std::string& path, book::BookKind kind) {
  const auto drop = [](const auto& /*destination*/) {};
  return kind == book::BookKind::Polyglot ? BookDestination<Chess>::open(path).map(drop)
                                          : BookDestination<Xiangqi>::open(path).map(drop);
}

Result<> check_output(const std::string& path, book::BookKind kind) {
  if (is_stream(path)) return {};  // a pipe must be opened only once
  return BookWriter::open(path, kind).and_then([&](const BookWriter& /*unused*/) { return check_edits(path, kind); });
}

template class BookDestination<Xiangqi>;
template class BookDestination<Chess>;
template void write_rows(const BookFile<Xiangqi>&, BookWriter&);
template void write_rows(const BookFile<Chess>&, BookWriter&);

}  // namespace chuhe::bookmaker
