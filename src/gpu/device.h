// What the files of this folder share. GLES 3.0's header serves all three APIs, as the others contain what is used of
// it. Its prototypes only lend their types: nothing links to them.
#pragma once

#include <GLES3/gl3.h>

#include "base/error.h"
#include "gpu/gpu.h"

// clang-format off
#define TK_GL_FUNCTIONS(F) \
    F(ActiveTexture) F(AttachShader) F(BindBuffer) F(BindFramebuffer) F(BindSampler) F(BindTexture) \
    F(BindVertexArray) F(BlendEquation) F(BlendFuncSeparate) F(BufferData) F(CheckFramebufferStatus) F(Clear) \
    F(ClearColor) F(CompileShader) F(CreateProgram) F(CreateShader) F(DeleteBuffers) F(DeleteFramebuffers) \
    F(DeleteProgram) F(DeleteSamplers) F(DeleteShader) F(DeleteTextures) F(DeleteVertexArrays) F(Disable) \
    F(DrawArraysInstanced) F(Enable) F(EnableVertexAttribArray) F(FramebufferTexture2D) F(GenBuffers) \
    F(GenFramebuffers) F(GenSamplers) F(GenTextures) F(GenVertexArrays) F(GenerateMipmap) F(GetError) F(GetIntegerv) \
    F(GetProgramInfoLog) F(GetProgramiv) F(GetShaderInfoLog) F(GetShaderiv) F(GetString) F(GetUniformLocation) \
    F(LinkProgram) F(PixelStorei) F(ReadPixels) F(SamplerParameteri) F(Scissor) F(ShaderSource) F(TexImage2D) \
    F(TexSubImage2D) F(Uniform1iv) F(Uniform4fv) F(UseProgram) F(VertexAttribDivisor) \
    F(VertexAttribPointer) F(Viewport)
// clang-format on

struct tk_gpu {
#define TK_GL_MEMBER(name) __typeof__(gl##name) *name; // NOLINT(bugprone-macro-parentheses): a member's name
    TK_GL_FUNCTIONS(TK_GL_MEMBER)
#undef TK_GL_MEMBER
    const tk_layout *layout;
    // Made for the first draw. The second vertex array is for copies, whose origins are in the second buffer.
    GLuint vertex_arrays[2], buffers[2], samplers[TK_SAMPLER_COUNT];
    GLuint target; // the one being drawn on
    GLint max_texture_size;
    bool is_es;
};
