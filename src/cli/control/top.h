/* `tickwarp top` shows and steers a running game in the terminal. */
#ifndef TICKWARP_CLI_CONTROL_TOP_H
#define TICKWARP_CLI_CONTROL_TOP_H

/* Takes the words after "top", and returns the exit status. */
int top_main(char **words);

#endif
