/* `tickwarp probe` tells whether a game is frame-locked. */
#pragma once

/* Takes the words after "probe", and returns the exit status. */
int probe_main(char **words);
