/* The subcommands. Each takes the words after its name, and returns the exit status. */
#pragma once

int ctl_main(char **words);
int demo_main(char **words);
int doctor_main(char **words);
int probe_main(char **words);
int record_main(char **words);
int replay_main(char **words);
int report_main(char **words);
int status_main(char **words);
int top_main(char **words);
