/* `tickwarp probe` tells whether a game is frame-locked. */
#ifndef TICKWARP_CLI_PROBE_PROBE_H
#define TICKWARP_CLI_PROBE_PROBE_H

/* Takes the words after "probe", and returns the exit status. */
int probe_main(char **words);

#endif
