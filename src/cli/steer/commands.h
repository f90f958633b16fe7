/* The subcommands for a running game. Each takes the words after its name, and returns the exit
 * status. */
#ifndef TICKWARP_CLI_STEER_COMMANDS_H
#define TICKWARP_CLI_STEER_COMMANDS_H

int ctl_main(char **words);
int status_main(char **words);
int top_main(char **words);

#endif
