/* `tickwarp demo` runs the teaching game and measures it. */
#ifndef TICKWARP_CLI_DEMO_DEMO_H
#define TICKWARP_CLI_DEMO_DEMO_H

/* Takes the words after "demo", and returns the exit status. */
int demo_main(char **words);

#endif
