/* `tickwarp report` shows and compares frame logs. */
#pragma once

/* Takes the words after "report", and returns the exit status. */
int report_main(char **words);
