// The device: loading GL, and drawing.

#include <stdlib.h>
#include <string.h>

#include "gpu/device.h"

static takt_result check_version(tk_gpu *gpu) {
    static const char es_prefix[] = "OpenGL ES ";
    const char *version = gpu->GetString ? (const char *)gpu->GetString(GL_VERSION) : NULL;
    if (!version) return takt_error_set(TAKT_ERROR_SYSTEM, "no OpenGL context is current");
    gpu->is_es = strncmp(version, es_prefix, strlen(es_prefix)) == 0;
    char *end;
    long major = strtol(gpu->is_es ? version + strlen(es_prefix) : version, &end, 10);
    long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    if (major > 3 || (major == 3 && (gpu->is_es || minor >= 3))) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_SYSTEM,
                          "the graphics driver offers OpenGL \"%s\", but 3.3 or ES 3.0 is needed; update the driver",
                          version);
}

static takt_result load(tk_gpu *gpu, void *(*get_function)(const char *name)) {
#define ENTRY(name) {"gl" #name, offsetof(tk_gpu, name)},
    static const struct {
        const char *name;
        size_t offset;
    } entries[] = {TK_GL_FUNCTIONS(ENTRY)};
#undef ENTRY
    const char *missing = NULL;
    for (int32_t i = 0; i < TK_COUNT(entries); i++) {
        void *function = get_function(entries[i].name);
        if (!function) missing = entries[i].name;
        memcpy((char *)gpu + entries[i].offset, &function, sizeof function);
    }
    TK_TRY(check_version(gpu));
    if (missing) return takt_error_set(TAKT_ERROR_SYSTEM, "the graphics driver lacks %s; update the driver", missing);
    gpu->GetIntegerv(GL_MAX_TEXTURE_SIZE, &gpu->max_texture_size);
    return TAKT_OK;
}

tk_gpu *tk_gpu_create(void *(*get_function)(const char *name), const tk_layout *layout) {
    tk_gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu) {
        tk_out_of_memory();
        return NULL;
    }
    gpu->layout = layout;
    if (load(gpu, get_function) == TAKT_OK) return gpu;
    free(gpu);
    return NULL;
}

void tk_gpu_destroy(tk_gpu *gpu) {
    if (gpu && gpu->vertex_arrays[0]) {
        gpu->DeleteVertexArrays(TK_COUNT(gpu->vertex_arrays), gpu->vertex_arrays);
        gpu->DeleteBuffers(TK_COUNT(gpu->buffers), gpu->buffers);
        gpu->DeleteSamplers(TK_SAMPLER_COUNT, gpu->samplers);
    }
    free(gpu);
}

void tk_gpu_begin(tk_gpu *gpu, const tk_target *target, int32_t width, int32_t height) {
    gpu->target = target->id;
    gpu->BindFramebuffer(GL_FRAMEBUFFER, target->id);
    gpu->Viewport(0, 0, width, height);
    gpu->Disable(GL_SCISSOR_TEST);
    gpu->Disable(GL_DEPTH_TEST);
    gpu->Disable(GL_STENCIL_TEST);
    gpu->Disable(GL_CULL_FACE); // a negative scale turns a quad over
    gpu->Disable(GL_DITHER);
    gpu->BlendEquation(GL_FUNC_ADD);
}

void tk_gpu_clip(tk_gpu *gpu, tk_rect rect) {
    gpu->Enable(GL_SCISSOR_TEST);
    gpu->Scissor(rect.x, rect.y, rect.width, rect.height);
}

void tk_gpu_clear(tk_gpu *gpu, takt_color premultiplied) {
    gpu->ClearColor(premultiplied.r, premultiplied.g, premultiplied.b, premultiplied.a);
    gpu->Clear(GL_COLOR_BUFFER_BIT);
}

void tk_gpu_read(tk_gpu *gpu, int32_t width, int32_t height, uint8_t *pixels) {
    gpu->PixelStorei(GL_PACK_ALIGNMENT, 1);
    gpu->ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

static void point_at_instances(tk_gpu *gpu, GLuint vertex_array, GLuint divisor) {
    static const GLenum types[] = {[TK_ATTRIBUTE_FLOAT] = GL_FLOAT,
                                   [TK_ATTRIBUTE_UINT16] = GL_UNSIGNED_SHORT,
                                   [TK_ATTRIBUTE_UINT8] = GL_UNSIGNED_BYTE,
                                   [TK_ATTRIBUTE_UNORM8] = GL_UNSIGNED_BYTE};
    gpu->BindVertexArray(vertex_array);
    gpu->BindBuffer(GL_ARRAY_BUFFER, gpu->buffers[0]);
    for (GLuint i = 0; i < (GLuint)gpu->layout->count; i++) {
        const tk_attribute *attribute = &gpu->layout->attributes[i];
        const void *offset = (const void *)attribute->offset; // NOLINT(performance-no-int-to-ptr): GL's convention
        gpu->EnableVertexAttribArray(i);
        gpu->VertexAttribDivisor(i, divisor);
        gpu->VertexAttribPointer(i, attribute->parts, types[attribute->type], attribute->type == TK_ATTRIBUTE_UNORM8,
                                 gpu->layout->stride, offset);
    }
}

static void create_vertex_arrays(tk_gpu *gpu) {
    gpu->GenVertexArrays(TK_COUNT(gpu->vertex_arrays), gpu->vertex_arrays);
    gpu->GenBuffers(TK_COUNT(gpu->buffers), gpu->buffers);
    point_at_instances(gpu, gpu->vertex_arrays[0], 1);
    point_at_instances(gpu, gpu->vertex_arrays[1], UINT16_MAX);
    gpu->BindBuffer(GL_ARRAY_BUFFER, gpu->buffers[1]);
    gpu->VertexAttribDivisor((GLuint)gpu->layout->origin, 1);
    gpu->VertexAttribPointer((GLuint)gpu->layout->origin, 2, GL_FLOAT, false, sizeof(takt_vec2), NULL);
}

/// Replacing the whole store lets the driver hand out a fresh one instead of waiting for the last draw.
static void upload(tk_gpu *gpu, GLuint buffer, const void *items, int32_t count, int32_t size) {
    gpu->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gpu->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)count * size, items, GL_STREAM_DRAW);
}

static void create_samplers(tk_gpu *gpu) {
    static const GLint shrink[] = {[TK_SAMPLER_SMOOTH] = GL_LINEAR,
                                   [TK_SAMPLER_NEAREST] = GL_NEAREST,
                                   [TK_SAMPLER_MIPMAPPED] = GL_LINEAR_MIPMAP_LINEAR};
    gpu->GenSamplers(TK_SAMPLER_COUNT, gpu->samplers);
    for (int32_t i = 0; i < TK_SAMPLER_COUNT; i++) {
        gpu->SamplerParameteri(gpu->samplers[i], GL_TEXTURE_MIN_FILTER, shrink[i]);
        gpu->SamplerParameteri(gpu->samplers[i], GL_TEXTURE_MAG_FILTER,
                               i == TK_SAMPLER_NEAREST ? GL_NEAREST : GL_LINEAR);
        gpu->SamplerParameteri(gpu->samplers[i], GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gpu->SamplerParameteri(gpu->samplers[i], GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
}

static void set_blend(tk_gpu *gpu, tk_blend blend) {
    if (blend == TK_BLEND_REPLACE) {
        gpu->Disable(GL_BLEND);
        return;
    }
    gpu->Enable(GL_BLEND);
    gpu->BlendFuncSeparate(blend == TK_BLEND_MULTIPLY ? GL_DST_COLOR : GL_ONE,
                           blend == TK_BLEND_SCREEN ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                           GL_ONE_MINUS_SRC_ALPHA);
}

static void bind(tk_gpu *gpu, GLuint slot, tk_binding binding) {
    gpu->ActiveTexture(GL_TEXTURE0 + slot);
    gpu->BindTexture(GL_TEXTURE_2D, binding.texture->id);
    gpu->BindSampler(slot, gpu->samplers[binding.sampler]);
    if (binding.sampler == TK_SAMPLER_MIPMAPPED && !binding.texture->has_mipmaps) {
        gpu->GenerateMipmap(GL_TEXTURE_2D);
        binding.texture->has_mipmaps = true;
    }
}

void tk_gpu_draw(tk_gpu *gpu, const tk_quads *quads) {
    if (!gpu->vertex_arrays[0]) {
        create_vertex_arrays(gpu);
        create_samplers(gpu);
    }
    set_blend(gpu, quads->blend);
    for (int32_t i = 0; i < quads->binding_count; i++) bind(gpu, (GLuint)i, quads->bindings[i]);
    gpu->UseProgram(quads->program.id);
    gpu->Uniform4fv(quads->program.uniforms, quads->uniform_count, quads->uniforms);
    gpu->BindVertexArray(gpu->vertex_arrays[quads->copies != NULL]);
    upload(gpu, gpu->buffers[0], quads->instances, quads->copies ? 1 : quads->instance_count, gpu->layout->stride);
    if (quads->copies) upload(gpu, gpu->buffers[1], quads->copies, quads->instance_count, sizeof *quads->copies);
    gpu->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, quads->instance_count);
}
