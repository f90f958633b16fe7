/* `tickwarp ctl` changes a running game. */
#ifndef TICKWARP_CLI_CONTROL_CTL_H
#define TICKWARP_CLI_CONTROL_CTL_H

/* Takes the words after "ctl", and returns the exit status. */
int ctl_main(char **words);

#endif
