#pragma once

#include "core/records/record.h"

// This file reads Gipfel's own records, and games as people type them: headers, a title, a start
// position, turns and a result.
namespace gipfel {

// After a line that cannot be read, reading goes on with the next game. It stops once there are
// more than kMaxRecordGames.
std::vector<RecordReading> read_typed_records(std::string_view text,
                                              const std::optional<Rules>& rules);

}  // namespace gipfel
