/* `tickwarp doctor`: what is installed, how well this machine sleeps, and what would keep the shim
 * out of a game. */
#ifndef TICKWARP_CLI_DOCTOR_H
#define TICKWARP_CLI_DOCTOR_H

/* Takes the words after "doctor". Returns 1 if something stops tickwarp from working. */
int doctor_main(char **words);

#endif
