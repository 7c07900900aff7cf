/* The other half of -fsanitize-coverage=trace-pc,trace-cmp. It counts what a program does, and
 * ends its errors with the line that counting.py reads. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SLOTS = 1 << 14, MOST_REPORTED = 1500 };

struct place {
    unsigned long long times, outcomes, gap;
};

static struct place places[SLOTS];
static unsigned short used[SLOTS];
static unsigned count;
static unsigned long long blocks, most = -1;

__attribute__((destructor)) static void report(void) {
    static char line[80 * (MOST_REPORTED + 1)];
    char *end = line + sprintf(line, "\ncardsim-counted %llu", blocks);
    for (unsigned i = 0; i < count && i < MOST_REPORTED; i++) {
        struct place *it = &places[used[i]];
        end += sprintf(end, " %u %llu %llu %llu", used[i], it->times, it->outcomes, it->gap);
    }
    fputs(line, stderr);
    fflush(stderr);
}

__attribute__((constructor)) static void start(void) {
    const char *given = getenv("CARDSIM_MOST_BLOCKS");
    if (given) most = strtoull(given, NULL, 10);
}

/* Addresses change from run to run, but their distances do not. */
static struct place *passed(void *address) {
    unsigned slot = ((uintptr_t)address - (uintptr_t)start) % SLOTS;
    if (!places[slot].times++) used[count++ % SLOTS] = slot;
    return &places[slot];
}

static void compared(void *address, int64_t a, int64_t b) {
    struct place *it = passed(address);
    uint64_t gap = a < b ? (uint64_t)b - a : (uint64_t)a - b;
    int near = gap < 2 ? gap : 2;
    if (!it->outcomes || gap < it->gap) it->gap = gap;
    it->outcomes |= 1 << (a < b ? 2 - near : 2 + near);
}

void __sanitizer_cov_trace_pc(void) {
    passed(__builtin_return_address(0));
    if (++blocks > most) {
        report();
        _Exit(0);
    }
}

#define COMPARISON(name, type) \
    void __sanitizer_cov_trace_##name(type a, type b) { compared(__builtin_return_address(0), a, b); }

COMPARISON(cmp1, int8_t)
COMPARISON(cmp2, int16_t)
COMPARISON(cmp4, int32_t)
COMPARISON(cmp8, int64_t)
COMPARISON(const_cmp1, int8_t)
COMPARISON(const_cmp2, int16_t)
COMPARISON(const_cmp4, int32_t)
COMPARISON(const_cmp8, int64_t)

/* The blocks that follow these say enough. */
void __sanitizer_cov_trace_cmpf(float a, float b) {}
void __sanitizer_cov_trace_cmpd(double a, double b) {}
void __sanitizer_cov_trace_switch(uint64_t value, void *cases) {}
