/* Keeps extension functions in global variables of their own names, as many engines do. */
void *glXGetProcAddressARB(const char *name);
void *eglGetProcAddress(const char *name);

void (*glXSwapIntervalEXT)(void *display, unsigned long window, int interval);
unsigned (*eglSwapBuffersWithDamageEXT)(void *display, unsigned long window, const int *rects,
                                        int n);

int main(void)
{
    if (glXSwapIntervalEXT || eglSwapBuffersWithDamageEXT)
        return 3;
    glXSwapIntervalEXT = glXGetProcAddressARB("glXSwapIntervalEXT");
    eglSwapBuffersWithDamageEXT = eglGetProcAddress("eglSwapBuffersWithDamageEXT");
    glXSwapIntervalEXT(0, 1, 1);
    return !eglSwapBuffersWithDamageEXT(0, 1, (int[]){0, 0, 64, 64}, 1);
}
