/* `tickwarp status` lists the running games. */
#pragma once

/* Takes the words after "status", and returns the exit status. */
int status_main(char **words);
