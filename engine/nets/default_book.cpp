#include "engine/nets/default_book.h"

#include "common/rules/games.h"

namespace chuhe::embedded {
/// Made from the Chinese Chess Practical Dataset of Yu-Han Tseng and Bo-Nian Chen (CC BY 4.0), as docs/bookmaker.md
/// says.
std::string_view xiangqi_book();
}  // namespace chuhe::embedded

namespace chuhe::engine {

template <Game G>
const book::Book<G>& default_book() {
  static const auto book = book::Book<G>::view(std::same_as<G, Xiangqi> ? embedded::xiangqi_book() : "").value();
  return book;
}

template const book::Book<Xiangqi>& default_book();
template const book::Book<Chess>& default_book();

}  // namespace chuhe::engine
