/* `tickwarp report` shows and compares frame logs. */
#ifndef TICKWARP_CLI_REPORT_REPORT_H
#define TICKWARP_CLI_REPORT_REPORT_H

/* Takes the words after "report", and returns the exit status. */
int report_main(char **words);

#endif
