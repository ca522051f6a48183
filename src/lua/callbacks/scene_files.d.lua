---@meta

--- Scene files: entities as readable JSON.
takt.scene_file = {}

--- What takt.scene_file.encode writes.
---@class takt.SceneWriteOptions
---@field root? takt.Entity With its descendants. Default: all that `owner` has.
---@field owner? takt.Owner Default: the owner of the running code.
---@field flatten? boolean Writes instances of prefabs in full, where otherwise they are references.
---@field pin_ids? boolean Has the entities remember their ids, as loaded ones do.

--- Where a loaded scene goes.
---@class takt.SceneReadOptions
---@field parent? takt.Entity Of the scene's roots.
---@field owner? takt.Owner Default: the owner of the running code.

--- Options for takt.spawn.
---@class takt.SpawnOptions
---@field x? number With y and z, the root's position. Default: the file's, if all three are left out.
---@field y? number
---@field z? number
---@field name? string Of the root.
---@field parent? takt.Entity Of the root.
---@field owner? takt.Owner Default: the owner of the running code.
---@field components? table<string, table> Fields to change on the root, by component.
---@field overrides? table<string, table<string, table>> The same for other entities, by their id in the file.

--- Writes entities as the text of a scene file. Any warnings follow it, one a line.
---@param options? takt.SceneWriteOptions
---@return string text
---@return string? warnings
function takt.scene_file.encode(options) end

--- Makes the entities of a scene file's text, or raises and makes none. Gives those that have no parent in it.
---@param text string
---@param options? takt.SceneReadOptions
---@return takt.Entity[] roots
---@return string? warnings
function takt.scene_file.decode(text, options) end

--- As takt.scene_file.decode, from one of the game's files.
---@param path string
---@param options? takt.SceneReadOptions
---@return takt.Entity[] roots
---@return string? warnings
function takt.scene_file.load(path, options) end

--- Makes an instance of one of the game's scene files, and gives its root.
---@param path string
---@param options? takt.SpawnOptions
---@return takt.Entity
function takt.spawn(path, options) end
