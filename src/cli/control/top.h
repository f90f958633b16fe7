/* `tickwarp top` shows and steers a running game in the terminal. */
#pragma once

/* Takes the words after "top", and returns the exit status. */
int top_main(char **words);
