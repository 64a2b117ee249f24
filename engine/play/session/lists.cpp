#include "engine/play/session/lists.h"

namespace chuhe::web_play {
namespace {

json::object entry_json(const ListedEntry& listed) {
  json::object row = to_json(listed.index ? listed.index->listed : ListedGame{.title = listed.entry});
  row["id"] = listed.entry;
  if (!listed.index) {
    row["problem"] = listed.index.error().message;
    return row;
  }
  row["chapters"] = listed.index->chapters;
  row["unfinished"] = listed.index->is_unfinished;
  row["changed"] = listed.index->changed / 1000;
  return row;
}

/// Puts the rows that were asked for into the reply.
template <class Item, class ToRow>
void reply_with_rows(const Call& call, const std::vector<Item>& found, ToRow to_row) {
  json::array rows;
  const auto count = std::size_t(call.parameters.number("count"));
  for (auto index = std::size_t(call.parameters.number("from")); index < found.size() && rows.size() < count; ++index)
    rows.push_back(to_row(found[index]));
  call.reply["total"] = found.size();
  call.reply["games"] = std::move(rows);
}

}  // namespace

Result<> list_games(Desk& desk, const Call& call) {
  const GameQuery query(call.parameters.text("text"));
  if (call.parameters.text("list") == "library") {
    reply_with_rows(call, desk.library().find(query), [&](std::size_t index) {
      json::object row = to_json(desk.library().listed(index));
      row["id"] = std::to_string(index);
      return row;
    });
    return {};
  }
  return list_entries(desk.store()).map([&](std::vector<ListedEntry> entries) {
    std::erase_if(entries, [&](const ListedEntry& listed) {
      return !query.matches(listed.index ? listed.index->listed.search_key() : "");
    });
    reply_with_rows(call, entries, entry_json);
  });
}

}  // namespace chuhe::web_play
