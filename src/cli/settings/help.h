#ifndef TICKWARP_CLI_SETTINGS_HELP_H
#define TICKWARP_CLI_SETTINGS_HELP_H

void help_print(void);

#endif
