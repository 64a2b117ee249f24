#include "engine/play/session/game_actions.h"

#include "common/core/strings.h"
#include "common/review/comment_parts.h"
#include "engine/play/game/notes.h"

namespace chuhe::web_play {
namespace {

/// The longest comment that the page may send.
constexpr std::size_t kLongestComment = 1 << 20;

/// The actions, each a member function.
template <Game G>
class GameActions {
 public:
  GameActions(Session<G>& session, const Call& call)
      : session_(session), call_(call), given_(call.parameters), node_(given_.number("node")) {}

  Result<> run() {
    // A page that is out of date must not act on another game, or another move.
    if ((given_.has("record") && std::uint32_t(given_.number("record")) != session_.numbering()) ||
        std::size_t(node_) > session_.record().tree.move_count())
      return fail("the move is no longer there");
    const std::pair<std::string_view, std::function<Result<>()>> refusable[] = {
        {"move", [&] { return move(); }},
        {"read-move", [&] { return read_typed_move(); }},
        {"follow", [&] { return session_.follow(node_, split_words(given_.text("moves"))); }},
        {"review", [&] { return review(); }},
        {"practise", [&] { return session_.practise(Color(given_.text("side") == "1"), given_.number("index")); }},
        {"promote", [&] { return session_.promote(node_, given_.flag("main")); }},
        {"remove", [&] { return session_.remove(node_); }},
        {"comment", [&] { return comment(); }},
        {"shapes", [&] { return shapes(); }},
        {"tags", [&] { return tags(); }}};
    for (const auto& [name, act] : refusable)
      if (name == call_.name()) return act();

    const std::pair<std::string_view, std::function<void()>> certain[] = {
        {"goto", [&] { session_.navigate().go_to(node_); }},
        {"goto-main", [&] { session_.navigate().go_to_main_ply(given_.number("ply")); }},
        {"goto-end", [&] { session_.navigate().go_to_ply(session_.cursor().last_ply()); }},
        {"step", [&] { session_.navigate().go_to_ply(session_.cursor().ply() + given_.number("by")); }},
        {"sidestep", [&] { session_.navigate().sidestep(given_.number("by")); }},
        {"continue", [&] { session_.resume(); }},
        {"resign", [&] { session_.resign(); }},
        {"draw", [&] { session_.offer_draw(); }},
        {"hint", [&] { session_.ask_hint(); }},
        {"retry", [&] { session_.retry(); }},
        {"analyse", [&] { session_.analyse(given_.number("lines")); }},
        {"cancel-review", [&] { session_.cancel_review(); }},
        {"show-solution", [&] { session_.show_solution(); }},
        {"end-practice", [&] { session_.navigate(); }},
        {"undo", [&] { session_.undo(); }},
        {"redo", [&] { session_.redo(); }},
        {"glyph", [&] { glyph(); }}};
    for (const auto& [name, act] : certain) {
      if (name != call_.name()) continue;
      act();
      return {};
    }
    return fail("there is no action {}", in_quotes(call_.name()));
  }

 private:
  Result<> move() {
    if (given_.flag("playing") && !session_.is_playing()) return fail("the game is over");
    if (given_.has("node") && node_ != session_.cursor().node()) return fail("the position has changed");
    return session_.move(given_.text("move"));
  }

  Result<> read_typed_move() {
    return read_move(session_.cursor().diagram(), given_.text("move")).map([&](auto move) {
      call_.reply["move"] = move.name();
    });
  }

  Result<> review() {
    const bool chinese =
        call_.language == Language::SimplifiedChinese || call_.language == Language::TraditionalChinese;
    return session_.ask_review({chinese ? review::Language::Chinese : review::Language::English, call_.notation});
  }

  Result<> comment() {
    if (call_.body.size() > kLongestComment) return fail("a comment may have {} bytes at most", kLongestComment);
    const auto& tree = session_.record().tree;
    const bool preface = given_.flag("preface");
    if (preface && (node_ == kRoot || tree.first_child(tree.parent(node_)) == node_))
      return fail("only the first move of a variation can have a comment before it");
    session_.annotate(
        node_, [&](Annotation& notes) { set_comment_text(preface ? notes.preface : notes.comment, call_.body); }, true);
    return {};
  }

  void glyph() {
    if (node_ != kRoot)
      session_.annotate(node_, [&](Annotation& notes) { set_move_glyph(notes, given_.number("glyph")); });
  }

  Result<> shapes() {
    const std::vector<std::string_view> shapes = split_words(given_.text("shapes"));
    for (const std::string_view shape : shapes)
      if (!review::is_shape<G>(shape)) return fail("{} is neither an arrow nor a circle", in_quotes(shape));
    session_.annotate(node_, [&](Annotation& notes) { set_comment_shapes(notes.comment, shapes); });
    return {};
  }

  Result<> tags() {
    const json::value list = parse_json(call_.body);
    const std::optional<Outcome> result =
        given_.has("result") ? parse_outcome(given_.text("result")) : session_.record().result;
    if (!list.is_array() || !result) return fail("the tags cannot be read");
    std::vector<Tag> entered;
    for (const json::value& tag : list.get_array())
      entered.push_back({text_of(element_of(tag, 0)), text_of(element_of(tag, 1))});
    return checked_tags(entered, session_.record().tags).map([&](Tags checked) {
      session_.set_tags(std::move(checked), *result);
    });
  }

  Session<G>& session_;
  const Call& call_;
  const Parameters& given_;
  NodeId node_;
};

}  // namespace

template <Game G>
Result<> act_on_game(Session<G>& session, const Call& call) {
  return GameActions<G>(session, call).run();
}

template Result<> act_on_game(Session<Xiangqi>&, const Call&);
template Result<> act_on_game(Session<Chess>&, const Call&);

}  // namespace chuhe::web_play
