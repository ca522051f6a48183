// Shader programs, from sources that are the same for every API.

#include "gpu/device.h"

enum {
    LOG_SIZE = 1024
};

static takt_result attach(tk_gpu *gpu, GLuint program, GLenum stage, const char *prelude, const char *source) {
    const char *version = gpu->is_es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                       "precision highp sampler2D;\n"
                                     : "#version 330 core\n";
    const char *parts[] = {version, prelude, source};
    GLuint shader = gpu->CreateShader(stage);
    gpu->ShaderSource(shader, TK_COUNT(parts), parts, NULL);
    gpu->CompileShader(shader);
    GLint is_compiled = 0;
    char log[LOG_SIZE] = "";
    gpu->GetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (is_compiled)
        gpu->AttachShader(program, shader);
    else
        gpu->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gpu->DeleteShader(shader); // an attached one lasts as long as its program
    return is_compiled ? TAKT_OK : takt_error_set(TAKT_ERROR_SYSTEM, "the graphics driver refused a shader: %s", log);
}

static takt_result build(tk_gpu *gpu, GLuint program, const char *prelude, const char *vertex, const char *fragment) {
    TK_TRY(attach(gpu, program, GL_VERTEX_SHADER, prelude, vertex));
    TK_TRY(attach(gpu, program, GL_FRAGMENT_SHADER, prelude, fragment));
    gpu->LinkProgram(program);
    GLint is_linked = 0;
    gpu->GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked) return TAKT_OK;
    char log[LOG_SIZE] = "";
    gpu->GetProgramInfoLog(program, sizeof log, NULL, log);
    return takt_error_set(TAKT_ERROR_SYSTEM, "the graphics driver could not link a shader: %s", log);
}

takt_result tk_program_create(tk_gpu *gpu, const char *prelude, const char *vertex, const char *fragment,
                              tk_program *program) {
    program->id = gpu->CreateProgram();
    takt_result result = build(gpu, program->id, prelude, vertex, fragment);
    if (result != TAKT_OK) {
        tk_program_destroy(gpu, program);
        return result;
    }
    GLint slots[TK_GPU_SLOTS];
    for (GLint i = 0; i < TK_GPU_SLOTS; i++) slots[i] = i;
    gpu->UseProgram(program->id);
    // GL ignores the values past the end of an array.
    gpu->Uniform1iv(gpu->GetUniformLocation(program->id, "textures"), TK_GPU_SLOTS, slots);
    program->uniforms = gpu->GetUniformLocation(program->id, "uniforms");
    return TAKT_OK;
}

void tk_program_destroy(tk_gpu *gpu, tk_program *program) {
    if (program->id) gpu->DeleteProgram(program->id);
    *program = (tk_program){0};
}
