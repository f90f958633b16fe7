/* Plays a WAV file through Windows' mixer, and so through Wine's sound driver. */
#include <windows.h>

int main(int argc, char **argv)
{
    return argc == 2 && PlaySoundA(argv[1], NULL, SND_FILENAME | SND_SYNC | SND_NODEFAULT) ? 0 : 1;
}
