// How `keiro load` describes a test.
#pragma once

#include "client/cli/report.h"
#include "client/load/run.h"

namespace keiro::cli {

// If any request failed or any answer was wrong, the answer is "no".
Report LoadReport(const load::Traffic& traffic, const load::Results& results, bool interrupted);

}  // namespace keiro::cli
