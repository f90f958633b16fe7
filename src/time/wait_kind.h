/* The ways in which a game can wait for time to pass. */
#pragma once

enum wait_kind {
    WAIT_SLEEP,
    WAIT_DESCRIPTOR, /* select, poll and epoll */
    WAIT_SYNC,       /* condition variables, semaphores and locks */
    WAIT_SPIN,       /* reading the clock over and over */
    WAIT_KIND_COUNT,
};
