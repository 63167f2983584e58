/* The baseline for rollouts_2048.py: random games of 2048 on a plain bitboard with row tables. */

#include <stdint.h>

static uint16_t slid[2][65536]; /* A row after a move left, and after a move right. */
static uint32_t scored[65536];
static uint64_t state = 0x9E3779B97F4A7C15;

static uint64_t xorshift(void) {
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

static uint16_t mirrored(uint16_t row) {
    return row >> 12 | (row >> 4 & 0x00F0) | (row << 4 & 0x0F00) | row << 12;
}

void make_tables(void) {
    for (uint32_t row = 0; row < 65536; row++) {
        int ranks[4] = {0}, count = 0, may_merge = 0;
        for (int x = 0; x < 4; x++) {
            int rank = row >> 4 * x & 15;
            if (!rank) continue;
            if (may_merge && ranks[count - 1] == rank && rank < 15) {
                scored[row] += 1u << ++ranks[count - 1];
                may_merge = 0;
            } else {
                ranks[count++] = rank;
                may_merge = 1;
            }
        }
        slid[0][row] = ranks[0] | ranks[1] << 4 | ranks[2] << 8 | ranks[3] << 12;
        slid[1][mirrored(row)] = mirrored(slid[0][row]);
    }
}

static uint64_t transposed(uint64_t board) {
    uint64_t swap = (board ^ board >> 12) & 0x0000F0F00000F0F0;
    board ^= swap ^ swap << 12;
    swap = (board ^ board >> 24) & 0x00000000FF00FF00;
    return board ^ swap ^ swap << 24;
}

/* Directions 0 and 1 are left and right, 2 and 3 up and down. */
static uint64_t slide(uint64_t board, int direction, int64_t *points) {
    uint64_t after = 0;
    if (direction & 2) board = transposed(board);
    for (int shift = 0; shift < 64; shift += 16) {
        uint16_t row = board >> shift;
        after |= (uint64_t)slid[direction & 1][row] << shift;
        *points += scored[row];
    }
    return direction & 2 ? transposed(after) : after;
}

static uint64_t with_new_tile(uint64_t board) {
    uint64_t bits = xorshift(), used = board | board >> 2;
    uint64_t empties = ~(used | used >> 1) & 0x1111111111111111;
    for (int skip = (bits & 0xFFFFFFFF) * __builtin_popcountll(empties) >> 32; skip; skip--)
        empties &= empties - 1;
    return board | (empties & -empties) << (bits >> 32 < 0xFFFFFFFF / 10);
}

/* Plays games from a board that awaits its new tile. Returns the moves, and adds up the points. */
int64_t play_out(uint64_t start, int64_t games, int64_t *total) {
    int64_t moves = 0, points = 0;
    while (games--) {
        uint64_t board = with_new_tile(start);
        for (int blocked = 0; blocked != 15;) {
            int direction = xorshift() >> 62;
            if (blocked >> direction & 1) continue;
            uint64_t after = slide(board, direction, &points);
            if (after == board) {
                blocked |= 1 << direction;
            } else {
                board = with_new_tile(after);
                blocked = 0;
                moves++;
            }
        }
    }
    *total += points;
    return moves;
}
