/* Finds where runs that got the same input part. It compares their thumbnails at the same game
 * moments, cell by cell, and forgives what any game does at another rate: showing things a frame
 * early or late, or a pixel further on.
 *
 * A shot's `game_ns` must be the script's time at the start of its frame. */
#pragma once

#include "analysis/probe/cells.h"
#include "analysis/probe/footage.h"

#define PARTING_REFERENCES_MAX 5
/* This is one tick of most games that have a slow one. */
#define PARTING_LATE_NS (NS_PER_S / 30)

struct parting_rule {
    /* Runs at the reference rate, of which all but the first get some input PARTING_LATE_NS late. A
     * run agrees with them if it lies between them. */
    struct footage references[PARTING_REFERENCES_MAX];
    int reference_count;
    double reference_fps;
    double cell_width; /* in the window's pixels */
    double cell_height;
    struct cell_set ignored;
};

struct parting {
    double from_s;  /* NAN if the runs never part */
    double seconds; /* for how long they differ in all */
    double share;   /* of the picture, at the worst moment */
    double pixels;  /* how far apart things are then, or NAN if that is not clear */
    struct cell_set cells;
};

struct parting parting_find(const struct parting_rule *rule, struct footage run, double fps);

/* Adds the cells, and those around them, to the ones that are ignored. */
void parting_ignore(struct parting_rule *rule, const struct cell_set *cells);

/* Of the cells that ever change in the first reference, returns the share that is ignored. It is
 * NAN if none changes. */
double parting_ignored_share(const struct parting_rule *rule);
