#include "engine/play/library/library.h"

namespace chuhe::web_play {

Library::Library(AnyGameState game, const RulesOfGames& rules, std::string name)
    : name_(std::move(name)), rules_(rules) {
  restore(0, std::move(game));
}

Library::Library(std::string name, std::string files, std::vector<Chapter> chapters, const RulesOfGames& rules)
    : name_(std::move(name)),
      files_(chapters.size() > 1 ? std::move(files) : ""),
      chapters_(std::move(chapters)),
      file_chapters_(files_.empty() ? 0 : size()),
      rules_(rules),
      restored_(size()) {
  restored_[0] = files_.empty();  // no file stands behind it
  open(0, state_of(chapters_[0].record));
}

bool Library::is_empty() const {
  const auto is_bare = [](const auto& game) {
    const auto& record = game.record();
    return record.tree.move_count() == 0 && record.has_usual_start() && (game.match() || record.tags.empty()) &&
           record.tree.annotation(kRoot) == Annotation();
  };
  return size() == 1 && std::visit(is_bare, session());
}

void Library::open(std::size_t index, AnyGameState game) {
  std::visit(
      [&]<class G>(GameState<G>& state) {
        sessions_.insert_or_assign(index, Session<G>(std::move(state), std::get<typename G::Rules>(rules_)));
      },
      game);
}

void Library::show(std::size_t index) {
  if (index == index_) return;
  if (!sessions_.contains(index)) open(index, state_of(chapters_[index].record));
  if (!restored_[index_] && !std::visit([](const auto& game) { return game.is_changed(); }, session()))
    sessions_.erase(index_);
  index_ = index;
}

void Library::restore(std::size_t index, AnyGameState game) {
  chapters_.resize(std::max(size(), index + 1));
  restored_.resize(size());
  restored_[index] = true;
  open(index, std::move(game));
}

const std::vector<Chapter>& Library::chapters() {
  for (const auto& [index, any] : sessions_)
    chapters_[index].record = std::visit([](const auto& game) { return AnyRecord(game.finished_record()); }, any);
  return chapters_;
}

ListedGame Library::listed(std::size_t index) const {
  const std::string& file_name = chapters_[index].file_name;
  if (const auto found = sessions_.find(index); found != sessions_.end())
    return std::visit([&](const auto& game) { return listed_game(game.record(), file_name); }, found->second);
  return std::visit([&](const auto& record) { return listed_game(record, file_name); }, chapters_[index].record);
}

std::vector<std::size_t> Library::find(const GameQuery& query) {
  search_keys_.resize(size());
  for (const auto& [index, any] : sessions_) search_keys_[index].clear();
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < size(); ++index) {
    std::string& key = search_keys_[index];
    if (key.empty() && !query.is_empty()) key = listed(index).search_key(std::to_string(index + 1));
    if (query.matches(key)) found.push_back(index);
  }
  return found;
}

}  // namespace chuhe::web_play
