/* `tickwarp ctl` changes a running game. */
#pragma once

/* Takes the words after "ctl", and returns the exit status. */
int ctl_main(char **words);
