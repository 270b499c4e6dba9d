/* Moving cells between the parts and a whole board that the leader holds, for the formats that only
 * one process can read or write. Every rank makes these calls; `whole` counts on the leader alone.
 * Cells outside `live` are dead and do not travel. */
#ifndef LIFE_MPI_RELAY_H
#define LIFE_MPI_RELAY_H

#include "part.h"

life_status relay_scatter(board_part *part, life_world *whole, cell_box live, life_error *err);
life_status relay_gather(board_part *part, life_world *whole, cell_box live, life_error *err);

#endif
