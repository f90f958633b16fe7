/* `tickwarp doctor` checks the installation, and a game. */
#pragma once

/* Takes the words after "doctor", and returns the exit status. */
int doctor_main(char **words);
