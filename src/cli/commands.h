/* The subcommands. Each takes the words after its name, and returns the exit status. */
#ifndef TICKWARP_CLI_COMMANDS_H
#define TICKWARP_CLI_COMMANDS_H

typedef int command_main(char **words);

command_main ctl_main;
command_main demo_main;
command_main doctor_main;
command_main probe_main;
command_main report_main;
command_main status_main;
command_main top_main;

/* NULL if the word names none. */
command_main *commands_find(const char *word);

#endif
