#pragma once

#include "common/record/record.h"

// A whole record in few bytes, as a database stores it. docs/collection.md has the layout.
namespace chuhe::collection {

std::string pack_record(const AnyRecord& record);

/// How much of a record to unpack.
enum class Parts : std::uint8_t {
  All,
  Moves,  ///< neither tags nor annotations
};

/// It takes any bytes, and gives none unless they are a record whose moves are all legal.
std::optional<AnyRecord> unpack_record(std::string_view bytes, Parts parts = Parts::All);

}  // namespace chuhe::collection
