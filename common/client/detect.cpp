#include "common/client/detect.h"

#include "common/client/scale.h"
#include "common/core/strings.h"
#include "common/engine_interface/find_option.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/rules/names.h"

namespace chuhe::client {
namespace {

using namespace std::chrono_literals;
using protocol::Protocol;

/// A position and its only mate, by a horse. The answer shows whether the engine read the piece letters, and how it
/// numbers the ranks.
template <Game G>
constexpr std::pair<std::string_view, std::string_view> kMateInOne = {"2bakab2/4n4/N8/9/9/9/9/4B4/4A4/3AK4 w", "a7c8"};
template <>
constexpr std::pair<std::string_view, std::string_view> kMateInOne<Chess> = {"6rk/6pp/8/6N1/8/8/8/4K3 w - - 0 1",
                                                                             "g5f7"};

template <Game G>
EngineResult<Engine<G>> start_in_any_protocol(EngineSettings& settings, const ProcessOptions& process_options) {
  if (settings.protocol || settings.is_qianhong) return Engine<G>::start(settings, process_options);
  const auto start_with = [&](Protocol protocol, Duration timeout) {
    settings.protocol = protocol;
    return Engine<G>::start(settings, process_options, timeout);
  };
  const auto has_answered = [](const auto& engine) { return engine || engine.error().kind == Failure::Kind::Setting; };
  // An engine may ignore another protocol's handshake. So each is tried briefly first, and only then at length.
  std::string attempts;
  std::vector<Protocol> unanswered;
  for (const Protocol protocol : {Protocol::Uci, Protocol::Ucci, Protocol::XBoard}) {
    const TimePoint started = now();
    auto engine = start_with(protocol, 1s);
    const Duration taken = now() - started;
    if (has_answered(engine)) {
      // An earlier protocol may have timed out only because the first start was slow.
      for (const Protocol preferred : unanswered)
        if (auto again = start_with(preferred, 300ms + 3 * taken); has_answered(again)) return again;
      settings.protocol = protocol;
      return engine;
    }
    if (taken >= 1s)
      unanswered.push_back(protocol);
    else
      attempts += "; " + tr("under {} it {}", to_string(protocol), engine.error().message);
  }
  for (const Protocol protocol : unanswered) {
    auto engine = start_with(protocol, protocol == unanswered.front() ? 10s : 4s);
    if (has_answered(engine)) return engine;
    attempts += "; " + tr("under {} it {}", to_string(protocol), engine.error().message);
  }
  const std::string remedy = unanswered.empty() ? "" : "; " + tr("set proto= to give it more time");
  return tl::unexpected(Failure{Failure::Kind::Setting, tr("it speaks no known protocol") + attempts + remedy});
}

template <Game G>
EngineResult<Answer<G>> try_search(const EngineSettings& settings, const ProcessOptions& process_options,
                                   const Request<G>& request, const Position<G>& pos, Duration timeout) {
  return Engine<G>::start(settings, process_options).and_then([&](Engine<G> engine) {
    return engine.new_game().and_then([&] { return engine.search(History<G>(pos), request, timeout); });
  });
}

/// Finds the rank base and the piece letters.
template <Game G>
Result<> detect_spelling(EngineSettings& settings, const ProcessOptions& process_options) {
  const Position<G> pos = *parse_position<G>(kMateInOne<G>.first);
  const auto mate = *parse_coordinates<G>(kMateInOne<G>.second);
  const bool he_first = settings.letters ? settings.letters == PieceLetters::HE : settings.protocol == Protocol::XBoard;
  std::string outcome;
  for (const bool he : {he_first, !he_first}) {
    EngineSettings trial = settings;
    if constexpr (std::same_as<G, Xiangqi>) trial.letters = he ? PieceLetters::HE : PieceLetters::NB;
    const auto answer = try_search<G>(trial, process_options, {.depth = 4}, pos, 1s);
    for (const int first_rank : {0, 1}) {
      if (!answer || parse_coordinates<G>(answer->text, first_rank) != mate) continue;
      if (std::same_as<G, Xiangqi> && settings.first_rank.value_or(first_rank) != first_rank)
        return fail("base: it numbers its ranks from {}", first_rank);
      settings = trial;
      if constexpr (std::same_as<G, Xiangqi>) settings.first_rank = first_rank;
      return {};
    }
    if (std::same_as<G, Chess> && answer && answer->move == mate) return {};
    if (outcome.empty()) outcome = answer ? tr("answered {}", in_quotes(answer->text)) : answer.error().message;
    if (settings.letters || std::same_as<G, Chess>) break;
  }
  return fail("it does not seem to play {}: asked for the mate in {}, it {}", game_name<G>(), kMateInOne<G>.first,
              outcome);
}

/// A clock of 600 lasts a few moments if it is in milliseconds, and many seconds otherwise.
template <Game G>
ClockUnit measure_clock_unit(EngineSettings settings, const ProcessOptions& process_options) {
  settings.clock_unit = ClockUnit::Milliseconds;
  Position<G> pos = Position<G>::start();
  for (int ply = 0; ply < 6; ++ply) pos = pos.after(pos.legal_moves()[0]);  // out of any book
  auto engine = Engine<G>::start(settings, process_options);
  if (!engine || !engine->new_game()) return ClockUnit::Seconds;
  const Clock clock{.remaining = 600ms};
  engine->go(History<G>(pos), {.clocks = ByColor<Clock>{clock, clock}});
  const auto answer = engine->wait(now() + 1500ms);
  return answer && *answer ? ClockUnit::Milliseconds : ClockUnit::Seconds;
}

}  // namespace

template <Game G>
Result<EngineSettings> detect(EngineSettings settings, Detection detection, const ProcessOptions& process_options) {
  EngineInfo info;
  {
    auto engine = start_in_any_protocol<G>(settings, process_options);
    if (!engine) return fail("{}", engine.error().message);
    info = engine->info();
    const bool ucci = settings.protocol == Protocol::Ucci;
    const EngineResult<> ready = engine->new_game(ucci ? 5s : kReplyTimeout);
    if (!ready && (!ucci || ready.error().kind != Failure::Kind::Stall)) return fail("{}", ready.error().message);
    if (!ready) settings.answers_isready = false;
  }
  if (settings.name.empty()) settings.name = printable(trim(info.name.substr(0, 200)));
  if (settings.name.empty()) settings.name = program_name(settings);
  if (settings.is_qianhong) return settings;

  const bool thorough = detection == Detection::Thorough;
  const bool is_multi_variant =
      std::same_as<G, Xiangqi> && settings.protocol != Protocol::XBoard && info.variants.size() > 2;
  if (thorough || (is_multi_variant && !(settings.first_rank && settings.letters)))
    if (const Result<> found = detect_spelling<G>(settings, process_options); !found) return fail(found.error());
  if ((thorough || is_multi_variant) && settings.protocol == Protocol::Ucci && !settings.clock_unit)
    settings.clock_unit = find_option(info.options, "usemillisec") != nullptr
                              ? ClockUnit::Milliseconds
                              : measure_clock_unit<G>(settings, process_options);
  if (thorough && !settings.variant && settings.protocol != Protocol::XBoard && !info.variants.empty())
    settings.variant = G::kName;
  return settings;
}

template <Game G>
Result<Engine<G>> start_engine(const EngineSettings& settings) {
  const auto refuse = [&](const std::string& why) {
    const std::string program = printable(settings.launch.program);
    return why.find(program) != std::string::npos ? fail("{}", why) : fail("{}: {}", program, why);
  };
  Result<EngineSettings> known = detect<G>(settings);
  if (!known) return refuse(known.error().message);
  if (!known->scale) known->scale = measure_scale<G>(*known);
  auto engine = Engine<G>::start(*known);
  if (!engine) return refuse(engine.error().message);
  if (const EngineResult<> ready = engine->new_game(); !ready) return refuse(ready.error().message);
  return std::move(*engine);
}

template Result<EngineSettings> detect<Xiangqi>(EngineSettings, Detection, const ProcessOptions&);
template Result<EngineSettings> detect<Chess>(EngineSettings, Detection, const ProcessOptions&);
template Result<Engine<Xiangqi>> start_engine(const EngineSettings&);
template Result<Engine<Chess>> start_engine(const EngineSettings&);

}  // namespace chuhe::client
