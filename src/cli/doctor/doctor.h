/* `tickwarp doctor` checks the installation, and a game. */
#ifndef TICKWARP_CLI_DOCTOR_DOCTOR_H
#define TICKWARP_CLI_DOCTOR_DOCTOR_H

/* Takes the words after "doctor", and returns the exit status. */
int doctor_main(char **words);

#endif
