#pragma once

#include <span>

#include "common/record/writer.h"

// Warnings about what XQF, CBR, DhtmlXQ and legacy PGN cannot hold.
namespace chuhe {

/// Reports each tag that has a value and is not among the `held` ones.
void report_lost_tags(const Tags& tags, std::span<const std::string_view> held, std::string_view format,
                      std::vector<FormatLoss>& losses);

/// As much of a tag's value as takes `size` bytes in the encoding. Reports it if that is not all.
std::string_view cut_to_field(std::string_view tag, std::string_view value, std::size_t size, Encoding encoding,
                              std::string_view format, std::vector<FormatLoss>& losses);

/// Reports a start whose move number or count of quiet plies is not the usual one.
void report_lost_counters(const Setup<Xiangqi>& start, std::string_view format, std::vector<FormatLoss>& losses);

void report_missing_characters(std::string_view missing, Encoding encoding, std::vector<FormatLoss>& losses);

/// Joins a move's glyphs, preface and comment, for formats that have only one comment for each move.
std::string to_one_comment(const Annotation& annotation);
/// Reports the moves for which `to_one_comment` changes anything.
void report_joined_annotations(const MoveTree<Xiangqi::Move>& tree, std::string_view format,
                               std::vector<FormatLoss>& losses);

}  // namespace chuhe
