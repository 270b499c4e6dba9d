/* All that a command needs. A function here that returns an int returns an exit status, and has
 * already said what went wrong unless that is CLI_DONE. */
#ifndef LIFE_CLI_CLI_H
#define LIFE_CLI_CLI_H

#include "core/checkpoint.h"
#include "core/command.h"
#include "core/input.h"
#include "core/limits.h"
#include "core/message.h"
#include "core/output.h"
#include "core/progress.h"
#include "core/report.h"

#endif
