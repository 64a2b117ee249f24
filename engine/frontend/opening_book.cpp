#include "engine/frontend/opening_book.h"

#include <algorithm>

#include <unistd.h>

#include "common/book/choice.h"
#include "common/core/strings.h"
#include "common/rules/games.h"
#include "engine/nets/default_book.h"

namespace chuhe::engine {
namespace {

constexpr std::string_view kBuiltIn = "<built-in>";

/// ElephantEye's hosts give paths from the engine's folder, and people from their own.
std::string locate(const std::string& path) {
  if (path.starts_with('/') || access(path.c_str(), F_OK) == 0) return path;
  std::string program(4096, '\0');
  program.resize(std::max<ssize_t>(readlink("/proc/self/exe", program.data(), program.size()), 0));
  const std::string beside = program.substr(0, program.rfind('/') + 1) + path;
  return access(beside.c_str(), F_OK) == 0 ? beside : path;
}

}  // namespace

template <Game G>
OpeningBook<G>::OpeningBook(std::uint64_t seed) : books_{default_book<G>()}, random_(seed) {}

template <Game G>
void OpeningBook<G>::declare(Options& options) {
  options.add(switch_for("usebook", true).only_for(Option::Audience::Ucci));
  options.add(switch_for("OwnBook", false).only_for(Option::Audience::Uci));
  Option files = Option::text("Book File", [this](std::string_view paths) {
    load(paths);
    return Result<>();
  });
  files.declaration.default_value = kBuiltIn;
  options.add(std::move(files).in_ucci("bookfiles"));
  options.add(Option::check("UCI_AnalyseMode", analysing_).only_for(Option::Audience::Nobody));
}

/// The two protocols' switches are one, with two defaults.
template <Game G>
Option OpeningBook<G>::switch_for(std::string name, bool initial) {
  const auto flag = std::make_shared<bool>(initial);
  Option option = Option::check(std::move(name), *flag);
  option.apply = [this, flag, parse = std::move(option.apply)](std::string_view value) {
    return parse(value).map([&] { wanted_ = *flag; });
  };
  return option;
}

template <Game G>
void OpeningBook<G>::load(std::string_view paths) {
  books_.clear();
  for (const std::string_view item : split(paths, ';')) {
    std::string_view path = trim(item);
    if (path.size() > 1 && path.starts_with('"') && path.ends_with('"')) path = path.substr(1, path.size() - 2);
    if (path.empty()) continue;
    Result<book::Book<G>> loaded =
        path == kBuiltIn ? default_book<G>() : book::Book<G>::load(locate(std::string(path)));
    if (loaded && loaded->size() == 0 && path != kBuiltIn) loaded = fail("{}: the file is empty", printable(path));
    if (loaded)
      books_.push_back(std::move(*loaded));
    else
      notices_.push_back(loaded.error().message + "; playing on without this book");
  }
}

template <Game G>
std::optional<BookChoice<G>> OpeningBook<G>::choose(const History<G>& game,
                                                    const std::optional<std::vector<typename G::Move>>& allowed) {
  if (!wanted_.value_or(on_by_default_) || analysing_) return std::nullopt;
  for (const book::Book<G>& book : books_) {
    BookChoice<G> choice{.candidates = book::playable_moves(book, game)};
    std::erase_if(choice.candidates, [&](const book::BookMove<G>& known) {
      return allowed && std::ranges::find(*allowed, known.move) == allowed->end();
    });
    if (choice.candidates.empty()) continue;
    choice.line = {book::pick_by_weight(choice.candidates, random_)};
    if (const auto replies = book.probe(game.current().after(choice.line.front())); !replies.empty())
      choice.line.push_back(replies.front().move);
    return choice;
  }
  return std::nullopt;
}

template class OpeningBook<Xiangqi>;
template class OpeningBook<Chess>;

}  // namespace chuhe::engine
