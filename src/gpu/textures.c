// Textures, and the targets that draw into them.

#include "gpu/device.h"

static GLenum parts_of(tk_format format) {
    return format == TK_FORMAT_R8 ? GL_RED : GL_RGBA;
}

takt_result tk_texture_create(tk_gpu *gpu, tk_format format, int32_t width, int32_t height, const char *what,
                              tk_texture *texture) {
    if (width > gpu->max_texture_size || height > gpu->max_texture_size)
        return takt_error_set(TAKT_ERROR_LIMIT,
                              "%s is %d by %d pixels, but this graphics driver takes at most %d a side", what, width,
                              height, gpu->max_texture_size);
    *texture = (tk_texture){.width = width, .height = height, .format = format};
    gpu->GenTextures(1, &texture->id);
    gpu->BindTexture(GL_TEXTURE_2D, texture->id);
    gpu->TexImage2D(GL_TEXTURE_2D, 0, format == TK_FORMAT_R8 ? GL_R8 : GL_RGBA8, width, height, 0, parts_of(format),
                    GL_UNSIGNED_BYTE, NULL);
    if (gpu->GetError() != GL_OUT_OF_MEMORY) return TAKT_OK;
    tk_texture_destroy(gpu, texture);
    return takt_error_set(TAKT_ERROR_LIMIT, "the graphics driver has no memory for %s, of %d by %d pixels", what, width,
                          height);
}

void tk_texture_write(tk_gpu *gpu, tk_texture *texture, tk_rect rect, const uint8_t *texels) {
    gpu->BindTexture(GL_TEXTURE_2D, texture->id);
    gpu->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gpu->TexSubImage2D(GL_TEXTURE_2D, 0, rect.x, rect.y, rect.width, rect.height, parts_of(texture->format),
                       GL_UNSIGNED_BYTE, texels);
    texture->has_mipmaps = false;
}

void tk_texture_destroy(tk_gpu *gpu, tk_texture *texture) {
    if (texture->id) gpu->DeleteTextures(1, &texture->id);
    *texture = (tk_texture){0};
}

takt_result tk_target_create(tk_gpu *gpu, int32_t width, int32_t height, tk_target *target) {
    TK_TRY(tk_texture_create(gpu, TK_FORMAT_RGBA8, width, height, "the canvas", &target->texture));
    gpu->GenFramebuffers(1, &target->id);
    gpu->BindFramebuffer(GL_FRAMEBUFFER, target->id);
    gpu->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture.id, 0);
    GLenum status = gpu->CheckFramebufferStatus(GL_FRAMEBUFFER);
    gpu->BindFramebuffer(GL_FRAMEBUFFER, gpu->target);
    if (status == GL_FRAMEBUFFER_COMPLETE) return TAKT_OK;
    tk_target_destroy(gpu, target);
    return takt_error_set(TAKT_ERROR_SYSTEM, "the graphics driver cannot draw on a canvas of %d by %d (status 0x%x)",
                          width, height, status);
}

void tk_target_destroy(tk_gpu *gpu, tk_target *target) {
    if (gpu->target == target->id) gpu->target = 0;
    if (target->id) gpu->DeleteFramebuffers(1, &target->id);
    tk_texture_destroy(gpu, &target->texture);
    target->id = 0;
}
