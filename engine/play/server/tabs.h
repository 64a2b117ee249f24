#pragma once

#include "engine/play/server/tab_host.h"

namespace chuhe::web_play {

/// The server's tabs, each under the name that its page chose. Any thread may use it.
class Tabs {
 public:
  /// The store must outlive it.
  Tabs(PlayConfig config, EngineConfig engine, Store& store);

  /// Opens a file in the tab that the first page will get, with the changes that were made to it before. Returns the
  /// warnings.
  Result<std::vector<std::string>> open_for_first_page(std::string_view name, std::string_view bytes);
  /// Gives the page a new tab, and does its action `start`. None once all is closed.
  std::optional<std::string> start(const std::string& name, Action action);
  /// Null if there is none.
  std::shared_ptr<TabHost> find(std::string_view name) const;
  /// Closes every tab, which ends the requests that wait.
  void close();

 private:
  using Hosts = std::map<std::string, std::shared_ptr<TabHost>, std::less<>>;

  Hosts copy_of_hosts() const;

  const PlayConfig config_;
  const EngineConfig engine_;
  Store& store_;
  mutable std::mutex mutex_;
  std::mutex starting_;  // so that two new pages do not take the same entry
  Hosts hosts_;
  std::shared_ptr<TabHost> prepared_;
  bool closed_ = false;
};

}  // namespace chuhe::web_play
