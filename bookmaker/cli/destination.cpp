#include "bookmaker/cli/destination.h"

#include <algorithm>

#include "bookmaker/cli/commands.h"
#include "common/cli/inputs.h"
#include "common/core/strings.h"

namespace chuhe::bookmaker {
namespace {

bool is_stream(const std::string& path) {
  return path == "-" || (cli::identify(path) && !cli::is_folder(path) && !is_plain_file(path));
}

}  // namespace

template <Game G>
Destination<G>::Destination(const std::string& path)
    : path_(path), edits_path_(is_stream(path) ? "" : edits_path(path)), book_guard_(path), edits_guard_(edits_path_) {}

template <Game G>
Result<Destination<G>> Destination<G>::open(const std::string& path) {
  Destination destination(path);
  return EditLog<G>::load(destination.edits_path_).map([&](EditLog<G> edits) {
    destination.edits_ = std::move(edits);
    return std::move(destination);
  });
}

template <Game G>
bool Destination<G>::is_another_file(const std::string& source) const {
  return source == "-" || cli::identify(source) != cli::identify(path_);
}

template <Game G>
Result<> Destination<G>::note_edits(const std::string& source, std::span<const Edit<G>> edits) {
  if (is_another_file(source) && !is_stream(source) && !edits_path_.empty()) {
    const Result<EditLog<G>> earlier = EditLog<G>::load(edits_path(source));
    if (!earlier) return fail(earlier.error());
    edits_.adopt(*earlier);
  }
  for (const Edit<G>& edit : edits) edits_.note(edit);
  return {};
}

template <Game G>
Result<> Destination<G>::note_prunes(const std::string& source, std::vector<Edit<G>> prunes) {
  if (is_another_file(source)) {
    edits_.forget_prunes();
    std::erase_if(prunes, [&](const Edit<G>& prune) { return edits_.has_move_of(prune); });
  }
  return note_edits(source, prunes);
}

template <Game G>
Result<> Destination<G>::commit(BookWriter& writer) const {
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
std::string Destination<G>::describe_edits() const {
  if (edits_path_.empty() || !has_edits()) return {};
  return fmt::format("applied {}, noted in {}\n", cli::count_of(edits_.size(), "edit"), printable(edits_path_));
}

template <Game G>
Result<> Destination<G>::save(BookFile<G>& book) const {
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
  std::vector<Row> run;
  for (std::span<const Row> rest = book.rows(); !rest.empty(); rest = rest.subspan(run.size())) {
    run.assign(rest.begin(), std::ranges::find_if(rest, [&](const Row& row) { return row.key != rest.front().key; }));
    if (book.kind() == BookKind::Obk)
      lead_with_customary_twins(run);
    else
      fit_weights(run);
    if (book.kind() == BookKind::Polyglot && run.front().key != 0)
      std::ranges::stable_sort(run, std::greater(), &Row::weight);
    for (const Row& row : run) writer.add(row, book.details(row));
  }
}

Result<> check_edits(const std::string& path, BookKind kind) {
  const auto drop = [](const auto& /*destination*/) {};
  return kind == BookKind::Polyglot ? Destination<Chess>::open(path).map(drop)
                                    : Destination<Xiangqi>::open(path).map(drop);
}

Result<> check_output(const std::string& path, BookKind kind) {
  if (is_stream(path)) return {};  // a pipe must be opened only once
  return BookWriter::open(path, kind).and_then([&](const BookWriter& /*unused*/) { return check_edits(path, kind); });
}

template class Destination<Xiangqi>;
template class Destination<Chess>;
template void write_rows(const BookFile<Xiangqi>&, BookWriter&);
template void write_rows(const BookFile<Chess>&, BookWriter&);

}  // namespace chuhe::bookmaker
