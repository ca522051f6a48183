---@meta

--- Replaces a slot with a table of plain data. Reads see it at once; the disk follows in the background, and
--- on_save_failed tells if it could not. An entity, function or cycle is refused with its path.
---@param slot string Any text of 1 to 64 bytes.
---@param data table
---@param version? integer For a test to prepare an old save. Default: the game's.
function takt.save.write(slot, data, version) end

--- Gives a copy of a slot's table, or nil if there is none. A damaged or newer save gives nil and the cause.
--- With `defaults` there is always a table, in which what is missing or of another type has its default.
---@param slot string
---@param defaults? table
---@return any data
---@return string? cause
function takt.save.read(slot, defaults) end

--- Sets the version, from 1, that the game's saves are written with. Newer saves are refused. An older one passes
--- through `migrate` at each read, which changes the table or returns another.
---@param version integer
---@param migrate? fun(data: table, version: integer, slot: string): table?
function takt.save.set_version(version, migrate) end
