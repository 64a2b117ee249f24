#pragma once

#include "common/record/entry.h"
#include "common/record/writer.h"

// The UBB text of the Dongping site and the forums: `[DhtmlXQ_name]value[/DhtmlXQ_name]`, often inside a web page.
namespace chuhe {

/// The fields that are tags under another name.
inline constexpr std::pair<std::string_view, std::string_view> kDhtmlXqTags[] = {{"title", "Title"},
                                                                                 {"class", "EventType"},
                                                                                 {"event", "Event"},
                                                                                 {"round", "Round"},
                                                                                 {"group", "Group"},
                                                                                 {"table", "Table"},
                                                                                 {"date", "Date"},
                                                                                 {"place", "Site"},
                                                                                 {"timerule", "TimeControl"},
                                                                                 {"red", "Red"},
                                                                                 {"redname", "RedName"},
                                                                                 {"redteam", "RedTeam"},
                                                                                 {"redrating", "RedElo"},
                                                                                 {"redtime", "RedTime"},
                                                                                 {"black", "Black"},
                                                                                 {"blackname", "BlackName"},
                                                                                 {"blackteam", "BlackTeam"},
                                                                                 {"blackrating", "BlackElo"},
                                                                                 {"blacktime", "BlackTime"},
                                                                                 {"endtype", "Termination"},
                                                                                 {"judge", "Referee"},
                                                                                 {"record", "Recorder"},
                                                                                 {"remark", "Annotator"},
                                                                                 {"author", "Author"}};

bool has_dhtmlxq_field(std::string_view text);

/// The text of a page or post that lies in no field.
std::string text_outside_dhtmlxq(std::string_view text);

/// `text` is UTF-8, and may hold many games.
Result<> read_dhtmlxq(std::string_view text, const RecordSink& sink);

std::string write_dhtmlxq(const Record<Xiangqi>& record, std::vector<FormatLoss>& losses);

}  // namespace chuhe
