#include "engine/play/server/tabs.h"

#include "engine/play/library/bundle.h"
#include "engine/play/library/json_members.h"

namespace chuhe::web_play {
namespace {

/// Each may run an engine. Past this, the one that has been silent for longest is closed.
constexpr std::size_t kMaxTabs = 32;

}  // namespace

Tabs::Tabs(PlayConfig config, EngineConfig engine, Store& store)
    : config_(std::move(config)), engine_(std::move(engine)), store_(store) {}

Result<std::vector<std::string>> Tabs::open_for_first_page(std::string_view name, std::string_view bytes) {
  prepared_ = std::make_shared<TabHost>(config_, engine_, store_);
  const std::string file_name(name.substr(name.rfind('/') + 1));
  const json::value reply = parse_json(
      prepared_->handle({{{"action", "open"}, {"name", file_name}, {"resume", "true"}}, bundle_of(name, bytes)})
          .value_or(""));
  if (const std::string error = text_of(member_of(reply, "error")); !error.empty()) return fail(Error{error});
  std::vector<std::string> warnings;
  for (const json::value& warning : array_of(member_of(reply, "warnings"))) warnings.push_back(text_of(warning));
  return warnings;
}

std::optional<std::string> Tabs::start(const std::string& name, Action action) {
  const std::scoped_lock starting(starting_);
  if (closed_) return std::nullopt;
  Hosts others = copy_of_hosts();
  if (const auto same = others.find(name); same != others.end()) same->second->close();
  std::erase_if(others, [](const auto& other) { return other.second->is_closed(); });
  if (others.size() >= kMaxTabs)
    others.extract(std::ranges::min_element(others, {}, [](const auto& other) { return other.second->last_seen(); }))
        .mapped()
        ->close();
  std::string busy;
  for (const auto& [other_name, other] : others)
    if (other->is_in_use()) busy += other->entry() + ' ';
  action.parameters["busy"] = busy;

  // A page that is left over from an earlier run goes on with its own entry.
  const bool takes_prepared = prepared_ && !action.parameters.contains("again");
  const auto host =
      takes_prepared ? std::exchange(prepared_, nullptr) : std::make_shared<TabHost>(config_, engine_, store_);
  std::optional<std::string> reply = host->handle(std::move(action));
  // A tab whose page has died must not play on in the same game.
  for (const auto& [other_name, other] : others)
    if (!other->is_in_use() && !host->entry().empty() && other->entry() == host->entry()) other->close();
  others[name] = host;
  const std::scoped_lock lock(mutex_);
  hosts_.swap(others);
  return reply;
}

Tabs::Hosts Tabs::copy_of_hosts() const {
  const std::scoped_lock lock(mutex_);
  return hosts_;
}

std::shared_ptr<TabHost> Tabs::find(std::string_view name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = hosts_.find(name);
  return found == hosts_.end() ? nullptr : found->second;
}

void Tabs::close() {
  const std::scoped_lock starting(starting_);
  closed_ = true;
  for (const auto& [name, host] : copy_of_hosts()) host->close();
}

}  // namespace chuhe::web_play
