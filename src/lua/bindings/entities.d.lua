---@meta

--- Settings for takt.entity. With `z` it has a transform3d, and otherwise with any part of a pose a transform2d.
---@class takt.NewEntity
---@field x? number
---@field y? number
---@field z? number
---@field rotation? number Radians, from +x toward +y.
---@field scale? number|takt.Vec2Like|takt.Vec3Like
---@field name? string For takt.find.
---@field parent? takt.Entity Its position is then relative to this entity's.
---@field owner? takt.Owner Default: the owner of the running code.

--- Makes an entity. Without options it is a bare id.
---@param options? takt.NewEntity
---@return takt.AnyEntity
function takt.entity(options) end

--- An id, which can be compared and used as a key. A destroyed entity can be read and moved until the tick ends;
--- after that, its methods fail, but for `alive`.
---@class takt.Entity
local entity = {}

--- Adds a component or behavior, with its defaults for the fields left out. Fails if the entity has it already, or a
--- number is outside its range.
---@generic T
---@param self T
---@param name string
---@param fields? table
---@return T
function entity:add(name, fields) end

--- Changes some fields of a component that the entity has: all of them or, if one is wrong, none.
---@generic T
---@param self T
---@param name string
---@param fields table
---@return T
function entity:set(name, fields) end

--- A takt.Handle to the component, a behavior's `self`, or nil if the entity lacks it.
---@param name string
---@return any
function entity:get(name) end

--- Whether the entity has the component or behavior.
---@param name string
---@return boolean
function entity:has(name) end

--- The position relative to the parent. Here and in the other points of a pose, `z` comes only in 3D.
---@return number x
---@return number y
---@return number z
function entity:position() end

--- The position in the world, with every change so far in this tick.
---@return number x
---@return number y
---@return number z
function entity:world_position() end

--- While drawing, where in the world the entity is shown, between the last two ticks. Otherwise its world position.
---@return number x
---@return number y
---@return number z
function entity:drawn_position() end

--- The unit direction that the entity faces in the world: its +x in 2D, and its +y in 3D.
---@return number x
---@return number y
---@return number z
function entity:forward() end

--- The scale relative to the parent.
---@return number x
---@return number y
---@return number z
function entity:scale() end

--- Moves the entity. The picture glides there from where it was in the previous tick.
---@param x number|takt.Vec2Like|takt.Vec3Like
---@param y? number
---@param z? number Default: as it is.
function entity:set_position(x, y, z) end

--- Moves the entity, and its descendants with it, with no glide in the picture.
---@param x number|takt.Vec2Like|takt.Vec3Like
---@param y? number
---@param z? number Default: as it is.
function entity:teleport(x, y, z) end

--- Adds to the position.
---@param x number|takt.Vec2Like|takt.Vec3Like
---@param y? number
---@param z? number
function entity:translate(x, y, z) end

--- Turns the entity to face a point in the world, staying upright in 3D.
---@param x number|takt.Vec2Like|takt.Vec3Like
---@param y? number
---@param z? number Default: the entity's own.
function entity:look_at(x, y, z) end

--- Replaces the scale. One number serves for every axis, and a negative part mirrors.
---@param x number|takt.Vec2Like|takt.Vec3Like
---@param y? number
---@param z? number
function entity:set_scale(x, y, z) end

--- For a loop over the living entities that have all the named components, and none of those named with "!" in front.
--- It gives the entity, and what entity:get gives for each required component. The body may change anything: entities
--- that stop matching are skipped, and new ones wait for the next loop. With no names it visits every entity.
---@param ... string
---@return fun(): takt.AnyEntity, any, any, any, any, any, any, any, any
function takt.each(...) end

--- A list of the entities that takt.each would visit.
---@param ... string
---@return takt.AnyEntity[]
function takt.entities(...) end

--- How many entities takt.each would visit.
---@param ... string
---@return integer
function takt.count(...) end

--- A live view of a component or resource, or of a vector, list or record inside one. Reading and assigning its fields
--- reaches the game at once, and an assigned number is clamped to its range. `pairs`, `ipairs`, `#`, table.insert and
--- table.remove work on it. Using it after its component has gone is an error. As with tables, a view follows an
--- item that is moved or sorted within its list, and keeps the old value, as a private copy, when a script overwrites
--- or removes it. Unlike tables, two places never share a value: assigning copies it.
---@class takt.Handle
---@field [string|integer] any

--- What a live handle shows now, as plain tables.
---@param handle takt.Handle
---@return any
function takt.copy(handle) end

--- The type of a property.
---@alias takt.PropertyType
---| "number" # A double.
---| "integer" # 64 bits.
---| "boolean"
---| "string"
---| "enum" # One of `choices`.
---| "vector" # A vec3 if its default has three parts, and otherwise a vec2.
---| "vec2"
---| "vec3"
---| "quat"
---| "color"
---| "asset" # It can be nil, and be assigned a path.
---| "entity" # It can be nil.
---| "list" # Of items of the type `of`.
---| "record" # With its own `fields`.
---| "float" # As in a component written in C.
---| "int32" # As in a component written in C.

--- One property. A component has at most 1024, nested at most 8 deep.
---@class takt.Property
---@field type? takt.PropertyType Default: that of `default`.
---@field default? any Default: zero, empty, white or the first choice.
---@field min? number
---@field max? number
---@field choices? string[] Of an enum.
---@field of? takt.PropertyType|takt.Property Of a list.
---@field fields? takt.Properties Of a record.

--- Properties by name. A bare number, boolean, string, "#color" or vector is a property with that default.
---@alias takt.Properties table<string, takt.Property|number|boolean|string|number[]>

--- Defines a component. Without properties it is a tag. Defining it again in the same way does nothing.
---@param name string
---@param properties? takt.Properties
function takt.component(name, properties) end

--- A registered component or behavior.
---@class takt.ComponentInfo
---@field name string
---@field is_behavior boolean
---@field count integer How many entities have it, those destroyed in this tick included.
---@field properties table<string, takt.Property>

--- Every component and behavior, from C or Lua, in the order of their registration.
---@return takt.ComponentInfo[]
function takt.components() end

--- A takt.Handle to the game's one value of that name. With properties, it is made if it does not exist yet.
---@param name string
---@param properties? takt.Properties
---@return any
function takt.resource(name, properties) end

--- One of the players.
---@class takt.Player
---@field number integer
---@field input takt.Input As takt.input, which is player 1's.

--- A player, from 1 to 16.
---@param number integer
---@return takt.Player
function takt.player(number) end
