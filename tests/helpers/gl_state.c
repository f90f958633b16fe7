/* An EGL game that presents with awkward GL state, and aborts if a present changes any of it.
 * Usage: gl-state core|compatibility|es1|es2|es3 */
#include <EGL/egl.h>
#include <GL/gl.h>
#include <X11/Xlib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GL(name) ((__typeof__(name) *)eglGetProcAddress(#name))
#define EXTRA(type, name) ((type)eglGetProcAddress(#name))
#define SIDE 97

static EGLDisplay display;
static EGLSurface surface;
static int level; /* 1 and 2 for those versions of ES; 3 for anything with all the state */

static void open_window(const char *kind)
{
    bool is_es = kind[0] == 'e';
    Display *x = XOpenDisplay(NULL);
    Window window = XCreateSimpleWindow(x, DefaultRootWindow(x), 0, 0, SIDE, SIDE, 0, 0, 0);
    XMapWindow(x, window);
    display = eglGetDisplay(x);
    eglInitialize(display, NULL, NULL);
    eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    EGLConfig config;
    EGLint count;
    eglChooseConfig(display, (EGLint[]){EGL_RED_SIZE, 8, EGL_NONE}, &config, 1, &count);
    level = is_es ? kind[2] - '0' : 3;
    EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, level, EGL_NONE, 0, EGL_NONE};
    if (strcmp(kind, "core") == 0) {
        attributes[2] = EGL_CONTEXT_MINOR_VERSION;
        attributes[3] = 3;
    }
    EGLContext context = eglCreateContext(display, config, NULL, attributes);
    surface = eglCreateWindowSurface(display, config, window, NULL);
    if (!eglMakeCurrent(display, surface, surface, context))
        exit(3);
}

static void bind_framebuffer(GLuint name)
{
    EXTRA(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer)(GL_FRAMEBUFFER, name);
}

static void expect(GLenum name, GLint wanted)
{
    GLint found = -1;
    GL(glGetIntegerv)(name, &found);
    if (found == wanted)
        return;
    printf("state %#x is %d, not %d\n", name, found, wanted);
    fflush(stdout);
    abort();
}

static void make_awkward(GLuint *framebuffer, GLuint *buffer)
{
    GL(glPixelStorei)(GL_PACK_ALIGNMENT, 8);
    if (level >= 2)
        EXTRA(PFNGLGENFRAMEBUFFERSPROC, glGenFramebuffers)(1, framebuffer);
    if (level < 3)
        return;
    GL(glPixelStorei)(GL_PACK_ROW_LENGTH, 4000);
    GL(glPixelStorei)(GL_PACK_SKIP_ROWS, 50);
    GL(glPixelStorei)(GL_PACK_SKIP_PIXELS, 7);
    GL(glReadBuffer)(GL_NONE);
    EXTRA(PFNGLGENBUFFERSPROC, glGenBuffers)(1, buffer);
    EXTRA(PFNGLBINDBUFFERPROC, glBindBuffer)(GL_PIXEL_PACK_BUFFER, *buffer);
}

static void check(GLuint framebuffer, GLuint buffer)
{
    expect(GL_PACK_ALIGNMENT, 8);
    if (level >= 2) {
        expect(GL_FRAMEBUFFER_BINDING, (GLint)framebuffer);
        if (level >= 3)
            expect(GL_READ_FRAMEBUFFER_BINDING, (GLint)framebuffer);
        bind_framebuffer(0);
    }
    if (level < 3)
        return;
    expect(GL_READ_BUFFER, GL_NONE);
    expect(GL_PACK_ROW_LENGTH, 4000);
    expect(GL_PACK_SKIP_ROWS, 50);
    expect(GL_PACK_SKIP_PIXELS, 7);
    expect(GL_PIXEL_PACK_BUFFER_BINDING, (GLint)buffer);
}

static void draw(long frame)
{
    GL(glDisable)(GL_SCISSOR_TEST);
    GL(glClearColor)(0, 0, 0, 1);
    GL(glClear)(GL_COLOR_BUFFER_BIT);
    GL(glEnable)(GL_SCISSOR_TEST);
    GL(glScissor)((GLint)labs(frame % 140 - 70), 20, 25, 40);
    GL(glClearColor)(1, 1, 0, 1);
    GL(glClear)(GL_COLOR_BUFFER_BIT);
}

int main(int argc, char **argv)
{
    GLuint framebuffer = 0;
    GLuint buffer = 0;
    if (argc != 2)
        return 2;
    open_window(argv[1]);
    make_awkward(&framebuffer, &buffer);
    for (long frame = 0;; frame++) {
        draw(frame);
        if (level >= 2)
            bind_framebuffer(framebuffer);
        /* A pending error must stay, and no other be added. */
        GLenum error = frame % 2 ? GL_INVALID_VALUE : GL_NO_ERROR;
        if (error)
            GL(glScissor)(0, 0, -1, -1);
        eglSwapBuffers(display, surface);
        if (GL(glGetError)() != error)
            abort();
        check(framebuffer, buffer);
    }
}
