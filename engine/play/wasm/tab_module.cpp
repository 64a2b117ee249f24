// What tab_worker.js can call. modules.d.ts has the same in JavaScript's terms.
#include <emscripten/bind.h>

#include "engine/nets/default_book.h"
#include "engine/play/session/tab.h"
#include "engine/play/wasm/engine_name.h"
#include "engine/play/wasm/messages.h"

namespace chuhe::web_play {
namespace {

using emscripten::val;

/// A copy that JavaScript owns.
val to_bytes(std::string_view bytes) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
  return val(emscripten::typed_memory_view(bytes.size(), first)).call<val>("slice");
}

std::string from_bytes(const val& array) {
  std::string bytes(array["length"].as<std::size_t>(), '\0');
  auto* first = reinterpret_cast<std::uint8_t*>(bytes.data());
  val(emscripten::typed_memory_view(bytes.size(), first)).call<void>("set", array);
  return bytes;
}

/// The store of store.js.
class BrowserStore final : public Store {
 public:
  explicit BrowserStore(val store) : store_(std::move(store)) {}

  Result<std::vector<std::string>> entries() override {
    return emscripten::vecFromJSArray<std::string>(store_.call<val>("entries"));
  }
  Result<std::optional<std::string>> read(std::string_view key) override {
    const val found = store_.call<val>("read", std::string(key));
    if (found.isString()) return fail("the browser cannot read what it has stored ({})", found.as<std::string>());
    return found.isUndefined() ? std::nullopt : std::optional(from_bytes(found));
  }
  Result<> write(std::string_view key, std::string_view bytes) override {
    store_.call<void>("write", std::string(key), to_bytes(bytes));
    return {};
  }
  Result<> remove(std::string_view entry) override {
    store_.call<void>("remove", std::string(entry));
    return {};
  }
  std::string late_failure() const override {
    const auto name = store_.call<std::string>("failure");
    if (name.empty()) return "";
    return name == "QuotaExceededError" ? tr("the browser's storage is full")
                                        : tr("the browser refuses to store anything ({})", name);
  }

 private:
  val store_;
};

PlayConfig browser_config() {
  PlayConfig config{.engine_name = local_engine_name(), .has_styles = true, .games = {Xiangqi::kName, Chess::kName}};
  std::get<book::Book<Xiangqi>>(config.books) = engine::default_book<Xiangqi>();
  return config;
}

/// A `Tab`, in the types that JavaScript has.
class BrowserTab {
 public:
  explicit BrowserTab(val store) : store_(std::move(store)) {}

  val handle(const val& parameters, const val& body) {
    Action action{.body = from_bytes(body)};
    for (const val& pair : parameters) action.parameters[pair[0].as<std::string>()] = pair[1].as<std::string>();
    return to_bytes(tab_.handle(std::move(action)));
  }
  void tick() { tab_.tick(); }
  void close() { tab_.close(); }
  double version() const { return double(tab_.version()); }
  std::string entry() const { return tab_.entry(); }
  val state() const { return to_bytes(tab_.state()); }

  std::uint32_t job_number() const { return tab_.job_number(); }
  std::string job() const { return to_message(tab_.job()); }
  void report(const std::string& message) { tab_.report(report_from_message(message)); }
  void engine_failed(const std::string& cause) { tab_.report({.number = tab_.job_number(), .failure = cause}); }
  /// For the tab that takes the place of one that has crashed.
  std::string describe_crash(const std::string& cause) const {
    const LanguageScope scope(tab_.language());
    return tr("The board had to start again, perhaps for lack of memory ({}).", cause);
  }
  /// For an action whose body the browser could not give.
  std::string describe_unreadable(const std::string& cause) const {
    const LanguageScope scope(tab_.language());
    return tr("the browser cannot read a file, which may have been moved or changed ({})", cause);
  }

 private:
  PlayConfig config_ = browser_config();
  BrowserStore store_;
  Tab tab_{config_, store_};
};

EMSCRIPTEN_BINDINGS(tab) {
  emscripten::class_<BrowserTab>("Tab")
      .constructor<val>()
      .function("handle", &BrowserTab::handle)
      .function("tick", &BrowserTab::tick)
      .function("close", &BrowserTab::close)
      .function("version", &BrowserTab::version)
      .function("entry", &BrowserTab::entry)
      .function("state", &BrowserTab::state)
      .function("jobNumber", &BrowserTab::job_number)
      .function("job", &BrowserTab::job)
      .function("report", &BrowserTab::report)
      .function("engineFailed", &BrowserTab::engine_failed)
      .function("describeCrash", &BrowserTab::describe_crash)
      .function("describeUnreadable", &BrowserTab::describe_unreadable);
}

}  // namespace
}  // namespace chuhe::web_play
