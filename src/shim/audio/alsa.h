#pragma once

void alsa_after_fork(void);
