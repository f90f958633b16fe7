/* Lets a shim that was built on a new glibc load on an old one, such as the Steam runtime's 2.31.
 *
 * glibc 2.34 moved libdl, libpthread and librt into libc, under new symbol versions. Linking to
 * those libraries would cost every start on a new glibc a third of our budget. So the few functions
 * that we call are found at run time, and the libraries are loaded only where they still matter.
 * For the same reason the shim uses sigprocmask, which on Linux is pthread_sigmask; file_status
 * for stat; and text_number for strtol. */
#ifndef TICKWARP_SHIM_HOST_OLD_GLIBC_H
#define TICKWARP_SHIM_HOST_OLD_GLIBC_H

/* For the constructor. */
void old_glibc_complete(void);

#endif
