#pragma once

#include <span>

#include "common/record/writer.h"

// How the writers of the older formats say what those cannot hold.
namespace chuhe {

/// Reports the tags with a value, other than the `held` ones.
void report_lost_tags(const Tags& tags, std::span<const std::string_view> held, std::string_view format,
                      std::vector<FormatLoss>& losses);

/// Reports a start whose move number or count of quiet plies is not the usual one.
void report_lost_counters(const Setup<Xiangqi>& start, std::string_view format, std::vector<FormatLoss>& losses);

void report_missing_characters(std::string_view missing, Encoding encoding, std::vector<FormatLoss>& losses);

/// A move's annotation as one comment, for formats that have nothing else: its glyphs, preface and comment.
std::string flatten(const Annotation& annotation);
/// Reports the moves for which `flatten` changes anything.
void report_flattening(const MoveTree<Xiangqi::Move>& tree, std::string_view format, std::vector<FormatLoss>& losses);

}  // namespace chuhe
