#include "shim/gl/readback.h"

#include <GL/gl.h>
#include <stdlib.h>

#include "base/units.h"
#include "shim/gl/gl.h"

static const struct {
    GLenum name;
    GLint needed;
} packing[] = {{GL_PACK_ALIGNMENT, 4},
               {GL_PACK_ROW_LENGTH, 0},
               {GL_PACK_SKIP_ROWS, 0},
               {GL_PACK_SKIP_PIXELS, 0}};

/* A name that the context lacks would raise an error, so each of these is NULL or 0 unless it has
 * that state. */
struct reader {
    __typeof__(glGetIntegerv) *get;
    __typeof__(glPixelStorei) *store;
    __typeof__(glReadPixels) *read;
    __typeof__(glReadBuffer) *choose_buffer;
    PFNGLBINDFRAMEBUFFERPROC bind_framebuffer;
    PFNGLBINDBUFFERPROC bind_buffer;
    bool binds_apart; /* It has separate framebuffers for reading and drawing. */
    size_t packings;
    bool may_be_single;
};

static struct reader reader_for(struct gl_version version)
{
    bool modern = version.tenths >= 30;
    bool full = modern || !version.embedded;
    struct reader reader = {
        .get = gl_function("glGetIntegerv"),
        .store = gl_function("glPixelStorei"),
        .read = gl_function("glReadPixels"),
        .choose_buffer = full ? gl_function("glReadBuffer") : NULL,
        .binds_apart = modern || gl_has_old_extension("GL_ARB_framebuffer_object") ||
                       gl_has_old_extension("_framebuffer_blit"),
        .packings = full ? COUNT_OF(packing) : 1,
        .may_be_single = !version.embedded,
    };
    if (modern || (!version.embedded && version.tenths >= 21))
        reader.bind_buffer = gl_function("glBindBuffer");
    if (modern || (version.embedded && version.tenths >= 20) ||
        gl_has_old_extension("GL_ARB_framebuffer_object"))
        reader.bind_framebuffer = gl_function("glBindFramebuffer");
    else if (gl_has_old_extension("GL_EXT_framebuffer_object"))
        reader.bind_framebuffer = gl_function("glBindFramebufferEXT");
    else if (gl_has_old_extension("GL_OES_framebuffer_object"))
        reader.bind_framebuffer = gl_function("glBindFramebufferOES");
    return reader;
}

static GLint get(const struct reader *reader, GLenum name)
{
    GLint value = 0;
    reader->get(name, &value);
    return value;
}

/* The read buffer belongs to the framebuffer that is read, and GL_DOUBLEBUFFER to the one that is
 * drawn to, so this comes after the window's is bound as both. */
static void read_window(const struct reader *reader, const struct picture *picture)
{
    GLenum wanted = reader->may_be_single && !get(reader, GL_DOUBLEBUFFER) ? GL_FRONT : GL_BACK;
    GLenum buffer = reader->choose_buffer ? (GLenum)get(reader, GL_READ_BUFFER) : wanted;
    GLint saved[COUNT_OF(packing)] = {0};
    for (size_t i = 0; i < reader->packings; i++) {
        saved[i] = get(reader, packing[i].name);
        reader->store(packing[i].name, packing[i].needed);
    }
    if (buffer != wanted)
        reader->choose_buffer(wanted);
    reader->read(0, 0, picture->width, picture->height, GL_RGBA, GL_UNSIGNED_BYTE, picture->rgba);
    if (buffer != wanted)
        reader->choose_buffer(buffer);
    for (size_t i = 0; i < reader->packings; i++)
        reader->store(packing[i].name, saved[i]);
}

bool readback_take(struct picture *picture)
{
    struct gl_version version = gl_version();
    if (version.tenths == 0 || picture->width < 1 || picture->width > PICTURE_SIDE_MAX ||
        picture->height < 1 || picture->height > PICTURE_SIDE_MAX)
        return false;
    uint8_t *rgba = realloc(picture->rgba, (size_t)picture->width * (size_t)picture->height * 4);
    if (!rgba)
        return false;
    picture->rgba = rgba;
    struct reader reader = reader_for(version);
    if (!reader.get || !reader.store || !reader.read)
        return false;

    GLuint drawn = reader.bind_framebuffer ? (GLuint)get(&reader, GL_FRAMEBUFFER_BINDING) : 0;
    GLuint read = reader.bind_framebuffer && reader.binds_apart
                      ? (GLuint)get(&reader, GL_READ_FRAMEBUFFER_BINDING)
                      : drawn;
    GLuint pack = reader.bind_buffer ? (GLuint)get(&reader, GL_PIXEL_PACK_BUFFER_BINDING) : 0;
    if (drawn || read)
        reader.bind_framebuffer(GL_FRAMEBUFFER, 0);
    if (pack)
        reader.bind_buffer(GL_PIXEL_PACK_BUFFER, 0);
    read_window(&reader, picture);
    if (pack)
        reader.bind_buffer(GL_PIXEL_PACK_BUFFER, pack);
    if (drawn)
        reader.bind_framebuffer(GL_FRAMEBUFFER, drawn);
    if (read != drawn)
        reader.bind_framebuffer(GL_READ_FRAMEBUFFER, read);

    return true;
}
