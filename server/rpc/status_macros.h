#pragma once

#include "server/grid/status_macros.h"
