#include "engine/play/wasm/messages.h"

#include <boost/describe/class.hpp>
#include <boost/json.hpp>

namespace boost::json {

// An enumeration passes as its number.
template <class Enum, std::enable_if_t<std::is_enum_v<Enum>, int> = 0>
void tag_invoke(const value_from_tag& /*tag*/, value& json, Enum item) {
  json = int(item);
}

template <class Enum, std::enable_if_t<std::is_enum_v<Enum>, int> = 0>
Enum tag_invoke(const value_to_tag<Enum>& /*tag*/, const value& json) {
  return Enum(json.to_number<int>());
}

}  // namespace boost::json

namespace chuhe::protocol {
BOOST_DESCRIBE_STRUCT(Score, (), (kind, value, bound))
}

namespace chuhe::web_play {

BOOST_DESCRIBE_STRUCT(Job, (), (number, task, game, fen, moves, level, risky_style, clocks, increment, lines))
BOOST_DESCRIBE_STRUCT(ReportedLine, (), (depth, score, moves, loss))
BOOST_DESCRIBE_STRUCT(Report, (), (number, done, failure, move, resigns, percent, lines))

std::string to_message(const Job& job) { return boost::json::serialize(boost::json::value_from(job)); }
std::string to_message(const Report& report) { return boost::json::serialize(boost::json::value_from(report)); }
Job job_from_message(std::string_view message) { return boost::json::value_to<Job>(boost::json::parse(message)); }
Report report_from_message(std::string_view message) {
  return boost::json::value_to<Report>(boost::json::parse(message));
}

}  // namespace chuhe::web_play
