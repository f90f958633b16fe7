/* `tickwarp demo` runs the teaching game and measures it. */
#pragma once

/* Takes the words after "demo", and returns the exit status. */
int demo_main(char **words);
