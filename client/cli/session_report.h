// How `keiro session` describes a session.
#pragma once

#include <cstdint>
#include <string>

#include "client/cli/report.h"
#include "client/cli/session_id.h"
#include "keiro/session_group.h"

namespace keiro::cli {

// A session in full, with the parts of its set that `shown` names. `floors` is as from HasFloors.
Report SessionReport(const std::string& group, const v1::ReadSessionResponse& answer,
                     const ReadOptions& shown, bool floors);

// A session in one line.
Report ChangeReport(const std::string& group, const v1::Session& session, uint64_t version,
                    bool floors);

// That a session or a group is gone, in one line.
Report EndReport(const SessionId& id, GroupEnd end);

}  // namespace keiro::cli
