/* tickwarp demo: runs the teaching game, and times its runners on the real clock. */
#ifndef TICKWARP_CLI_DEMO_H
#define TICKWARP_CLI_DEMO_H

/* `words` are those after "demo". Returns the exit status. */
int demo_main(char **words);

#endif
