/* `tickwarp status` lists the running games. */
#ifndef TICKWARP_CLI_CONTROL_STATUS_H
#define TICKWARP_CLI_CONTROL_STATUS_H

/* Takes the words after "status", and returns the exit status. */
int status_main(char **words);

#endif
