/* Turns a measured frame rate into the one that a person would write on a launch line. */
#pragma once

/* Returns the rate that the game's author most likely meant: 30 for the 30.3 of a limiter that
 * counts 33 whole milliseconds. It never moves a rate by more than about 2%, because a frame-locked
 * game's speed moves with it. So 62.5 and 66.7 stay, as do television's rates such as 59.94. */
double round_rate(double fps);
