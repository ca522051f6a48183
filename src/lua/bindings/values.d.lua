---@meta

--- A 2D point, size or direction: a list whose parts also have names.
--- `+`, `-`, `*`, `/` and `==` work part by part.
---@class takt.Vec2
---@field x number
---@field y number
---@field [integer] number
---@operator add(takt.Vec2Like): takt.Vec2
---@operator sub(takt.Vec2Like): takt.Vec2
---@operator mul(number|takt.Vec2Like): takt.Vec2
---@operator div(number|takt.Vec2Like): takt.Vec2
---@operator unm: takt.Vec2

--- Also written as { x, y }.
---@alias takt.Vec2Like takt.Vec2|number[]

--- Called with x, y, or with a value to copy, it makes a takt.Vec2.
---@class takt.vec2
---@overload fun(x: number, y: number): takt.Vec2
---@overload fun(value: takt.Vec2Like): takt.Vec2
takt.vec2 = {}

--- A 3D point, size or direction: a list whose parts also have names.
--- `+`, `-`, `*`, `/` and `==` work part by part.
---@class takt.Vec3
---@field x number
---@field y number
---@field z number
---@field [integer] number
---@operator add(takt.Vec3Like): takt.Vec3
---@operator sub(takt.Vec3Like): takt.Vec3
---@operator mul(number|takt.Vec3Like): takt.Vec3
---@operator div(number|takt.Vec3Like): takt.Vec3
---@operator unm: takt.Vec3

--- Also written as { x, y, z }.
---@alias takt.Vec3Like takt.Vec3|number[]

--- Called with x, y, z, or with a value to copy, it makes a takt.Vec3.
---@class takt.vec3
---@overload fun(x: number, y: number, z: number): takt.Vec3
---@overload fun(value: takt.Vec3Like): takt.Vec3
takt.vec3 = {}

--- A 3D rotation: a list whose parts also have names.
--- `*` composes two rotations, or turns a vector.
---@class takt.Quat
---@field x number
---@field y number
---@field z number
---@field w number
---@field [integer] number
---@operator mul(takt.Quat): takt.Quat
---@operator mul(takt.Vec3): takt.Vec3

--- Also written as { x, y, z, w }.
---@alias takt.QuatLike takt.Quat|number[]

--- Called with x, y, z, w, or with a value to copy, it makes a takt.Quat.
---@class takt.quat
---@overload fun(x: number, y: number, z: number, w: number): takt.Quat
---@overload fun(value: takt.QuatLike): takt.Quat
takt.quat = {}

--- An sRGB color with straight alpha, each part from 0 to 1: a list whose parts also have names.
--- It has the operators of a vector.
---@class takt.Color
---@field r number
---@field g number
---@field b number
---@field a number
---@field [integer] number
---@operator add(takt.ColorLike): takt.Color
---@operator sub(takt.ColorLike): takt.Color
---@operator mul(number|takt.ColorLike): takt.Color
---@operator div(number|takt.ColorLike): takt.Color
---@operator unm: takt.Color

--- Also written as { r, g, b }, { r, g, b, a }, "#rgb", "#rrggbb" or "#rrggbbaa".
---@alias takt.ColorLike takt.Color|number[]|string

--- Called with r, g, b, a, or with a value to copy, it makes a takt.Color.
---@class takt.color
---@overload fun(r: number, g: number, b: number, a?: number): takt.Color
---@overload fun(value: takt.ColorLike): takt.Color
takt.color = {}

--- A 2D matrix: a list of its x axis, y axis and origin. `*` composes two, or transforms a point.
---@class takt.Affine
---@field [integer] number
---@operator mul(takt.Affine): takt.Affine
---@operator mul(takt.Vec2): takt.Vec2

--- Also written as a plain list.
---@alias takt.AffineLike takt.Affine|number[]

--- A 4 by 4 matrix: a list of its columns' 16 numbers. `*` composes two, or transforms a point.
---@class takt.Mat4
---@field [integer] number
---@operator mul(takt.Mat4): takt.Mat4
---@operator mul(takt.Vec3): takt.Vec3

--- Also written as a plain list.
---@alias takt.Mat4Like takt.Mat4|number[]

--- The number nearest to `x` from `low` to `high`. Integers stay integers.
---@param x number
---@param low number
---@param high number
---@return number
function takt.math.clamp(x, low, high) end

--- -1 for a negative number, 1 for a positive one, and otherwise 0.
---@param x number
---@return number
function takt.math.sign(x) end

--- `a` when `t` is 0, `b` when it is 1, and the line through them for any other `t`.
---@param a number
---@param b number
---@param t number
---@return number
function takt.math.lerp(a, b, t) end

--- Rises from 0 at `low` to 1 at `high`, and starts and stops gently.
---@param low number
---@param high number
---@param x number
---@return number
function takt.math.smoothstep(low, high, x) end

--- Goes from `from` toward `to` by at most `step`.
---@param from number
---@param to number
---@param step number
---@return number
function takt.math.move_toward(from, to, step) end

--- JSON.
---@class takt.json
---@field null table Stands for JSON's null, so that lists have no gaps.
takt.json = {}

--- Decodes JSON of at most 64 MB, nested at most 128 deep.
---@param text string
---@param name? string What an error calls the text, before the line.
---@return any
function takt.json.decode(text, name) end

--- Encodes plain data or a live handle, with keys sorted. An empty table is a list, unless it was decoded as an object.
---@param value any
---@param options? { indent: integer } Spaces for each level. Default: all on one line.
---@return string
function takt.json.encode(value, options) end

--- Decodes TOML 1.0, with the limits of takt.json.decode. Dates and times become RFC 3339 strings.
---@param text string
---@param name? string What an error calls the text, before the line.
---@return table
function takt.toml.decode(text, name) end
