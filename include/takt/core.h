/// Handles, plain values and errors, which every other header uses.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TAKT_VERSION "0.1.0"

// clang-format off
#ifdef __cplusplus
#define TAKT_BEGIN_DECLS extern "C" {
#define TAKT_END_DECLS }
#define TAKT_ALIGNOF(type) alignof(type)
/// The address of a temporary value, which lasts to the end of the call that it is passed to.
#define TAKT_VALUE(type, ...) (&static_cast<const type &>(type{__VA_ARGS__}))
#else
#define TAKT_BEGIN_DECLS
#define TAKT_END_DECLS
#define TAKT_ALIGNOF(type) _Alignof(type)
/// The address of a temporary value, which lasts to the end of the call that it is passed to.
#define TAKT_VALUE(type, ...) (&(const type){__VA_ARGS__})
#endif
// clang-format on

#ifdef _WIN32
#define TAKT_API __declspec(dllexport)
#else
#define TAKT_API __attribute__((visibility("default")))
#endif
#if defined(_WIN32) && !defined(__clang__) // where gcc would check against Microsoft's formats
#define TAKT_PRINTF(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#else
#define TAKT_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#endif

/// A descriptor with the given fields, and the default for all others.
#define TAKT_DESC(type, ...) TAKT_VALUE(type, .struct_size = sizeof(type), __VA_ARGS__)

TAKT_BEGIN_DECLS

/// One running game: its state, and the code and content that it uses.
typedef struct takt_sim takt_sim;

/// What a call that can fail returns. A call that failed has changed nothing.
typedef enum takt_result {
    TAKT_OK,
    TAKT_ERROR_ARGUMENT,  ///< A value or a name is wrong.
    TAKT_ERROR_STALE,     ///< A handle's object is gone.
    TAKT_ERROR_STATE,     ///< The call is not allowed now, as for a write while drawing.
    TAKT_ERROR_NOT_FOUND, ///< A file or a named thing does not exist.
    TAKT_ERROR_FORMAT,    ///< A file is broken.
    TAKT_ERROR_LIMIT,     ///< A stated limit was passed, or memory ran out.
    TAKT_ERROR_SYSTEM,    ///< The operating system or a driver refused.
    TAKT_ERROR_GAME,      ///< The game's own code failed.
} takt_result;

/// An entity: its index in the low half of the id, and its generation in the high half. Zero is no entity.
typedef struct takt_entity {
    uint64_t id;
} takt_entity;

/// A registered component or behavior, valid in one simulation. Zero is none.
typedef struct takt_component {
    uint32_t id;
} takt_component;

/// The project or a visit to a scene, as the owner of things. Zero stands for the owner of the running code.
typedef struct takt_owner {
    uint64_t id;
} takt_owner;

/// An image, atlas, region or font. The id is a hash of its path. Zero is none.
typedef struct takt_asset {
    uint64_t id;
} takt_asset;

/// A 2D point, size or direction.
typedef struct takt_vec2 {
    float x, y;
} takt_vec2;

/// A 3D point, size or direction.
typedef struct takt_vec3 {
    float x, y, z;
} takt_vec3;

/// A 3D rotation. The identity is {0, 0, 0, 1}.
typedef struct takt_quat {
    float x, y, z, w;
} takt_quat;

/// A 2D affine matrix: a point p goes to x * p.x + y * p.y + origin.
typedef struct takt_affine {
    takt_vec2 x, y, origin;
} takt_affine;

/// A 4 by 4 matrix, column by column.
typedef struct takt_mat4 {
    float m[16];
} takt_mat4;

/// An sRGB color with straight alpha, each part from 0 to 1.
typedef struct takt_color {
    float r, g, b, a;
} takt_color;

/// Bytes. Those of a file are followed by a zero that `size` leaves out. `data` is NULL after a failure.
typedef struct takt_bytes {
    const char *data;
    size_t size;
} takt_bytes;

/// Bytes that pass between a module and the host, such as a save on its way out.
typedef struct takt_message {
    const char *topic;
    takt_bytes bytes;
} takt_message;

/// Where the game is in time.
typedef struct takt_frame {
    int64_t number; ///< The tick, counted from 1. It is 0 in on_start.
    double time;    ///< Game seconds since the start, this tick's included.
    float dt;       ///< Game seconds in this tick: the time scale over the tick rate.
    float alpha;    ///< While drawing, how far the picture is from the previous tick to this one. Otherwise 1.
} takt_frame;

/// Says why the last failed call on this thread failed. The text lasts until the next failure. An application reports
/// each failure in a game's code for which the game calls neither this nor takt_error_clear.
TAKT_API const char *takt_error_message(void);

/// The kind of the last failure on this thread, or TAKT_OK if there was none since takt_error_clear.
TAKT_API takt_result takt_error_code(void);

/// Forgets the last failure on this thread.
TAKT_API void takt_error_clear(void);

/// Records a failure for takt_error_message, and returns `code`. The arguments may include the current message.
TAKT_API takt_result takt_error_set(takt_result code, const char *format, ...) TAKT_PRINTF(2);

TAKT_END_DECLS
