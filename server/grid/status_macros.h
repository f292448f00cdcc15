// Early returns for functions that return absl::Status or absl::StatusOr.

#pragma once

#include "absl/status/status.h"

#define KEIRO_RETURN_IF_ERROR(expression) \
  if (absl::Status error = (expression); !error.ok()) return error

// Declares `name` as the value of a StatusOr, or returns its error.
#define KEIRO_ASSIGN_OR_RETURN(name, expression)  \
  auto name##_or = (expression);                  \
  if (!name##_or.ok()) return name##_or.status(); \
  auto& name = *name##_or  // NOLINT(bugprone-macro-parentheses): it is a declaration.
