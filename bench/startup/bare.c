// The baseline of the startup figures: the least that SDL2 and GL need to show one frame.
#include <GLES3/gl3.h>
#include <SDL.h>
#include <stdio.h>

#define GL_FUNCTION(type, name) ((type)SDL_GL_GetProcAddress(name))

static int fail(void) {
    fprintf(stderr, "%s\n", SDL_GetError());
    return 1;
}

int main(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_Window *window = SDL_CreateWindow("bare", 0, 0, 1280, 720, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context) return fail();

    SDL_PumpEvents();
    GL_FUNCTION(PFNGLCLEARPROC, "glClear")(GL_COLOR_BUFFER_BIT);
    SDL_GL_SwapWindow(window);
    int width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    printf("shown %dx%d\n", width, height);
    fflush(stdout);

    GLenum error = GL_FUNCTION(PFNGLGETERRORPROC, "glGetError")();
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return error != GL_NO_ERROR;
}
