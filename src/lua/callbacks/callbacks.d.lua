---@meta

--- A game's or a plugin's hooks. All are optional, and run as the project.
---@class takt.Hooks
---@field on_register? fun() At once: register components, behaviors, systems and scenes here.
---@field on_start? fun() Once, before tick 1.
---@field on_update? fun(frame: takt.Frame) In every tick, after the systems and before the top scene and the behaviors.
---@field on_render? fun(frame: takt.Frame) In every drawn frame. It may draw, and cannot change the game.
---@field on_ui? fun(frame: takt.Frame) As on_render, after the canvas is shown: it draws in window pixels.
---@field custom_render? fun(frame: takt.Frame) As on_render, in place of all the default drawing.
---@field on_key_down? fun(key: string, player: integer) A keyboard key went down. It never repeats.
---@field on_key_up? fun(key: string, player: integer) A keyboard key went up.
---@field on_pointer? fun(event: takt.PointerEvent) The pointer moved, or its button or wheel did.
---@field on_input_reset? fun(player: integer) Focus was lost, and nothing is held any more.
---@field on_save_failed? fun(slot: string, cause: string) A write or deletion did not reach the disk.
---@field on_reload? fun(path: string) Between two ticks, for each file that `takt run` has reloaded.
---@field on_stop? fun() Once, at shutdown, while the game's entities still exist.

--- Gives the game its hooks, and returns. Call it once.
---@param hooks takt.Hooks
function takt.run(hooks) end

--- Adds another set of hooks under a name of its own. Sets run in the order that they were added.
---@param name string
---@param hooks takt.Hooks
function takt.plugin(name, hooks) end

--- One behavior on one entity: a plain table of its properties and of whatever the script adds.
---@class takt.Self
---@field entity takt.AnyEntity
---@field [string] any

--- A behavior's properties and hooks. Every hook is optional, and runs as the entity's owner.
---@class takt.BehaviorOptions
---@field properties? takt.Properties What entity:add can set, and `self` starts with.
---@field methods? table<string, function> Functions that every `self` has, as in `self:jump()`.
---@field on_awake? fun(self: takt.Self) Once, before anything else.
---@field on_start? fun(self: takt.Self) Once, after all new behaviors are awake, and not while disabled or frozen.
---@field on_update? fun(self: takt.Self, frame: takt.Frame) In every tick, while enabled and not frozen.
---@field on_render? fun(self: takt.Self, frame: takt.Frame) In every drawn frame, while enabled.
---@field on_destroy? fun(self: takt.Self) Once, when removed or at the end of the tick in which its entity died.

--- Defines a behavior, which entity:add then takes by name; entity:get gives its `self`. Behaviors update kind by kind
--- in the order of their definition, and within a kind in the order that they started.
---@param name string
---@param options takt.BehaviorOptions
function takt.behavior(name, options) end

--- Settings for takt.system.
---@class takt.SystemOptions
---@field owner? takt.Owner Default: the owner of the running code.

--- Adds a system, which runs in every tick after those added before it. Its name must be unique.
---@param name string
---@param run fun(frame: takt.Frame)
---@param options? takt.SystemOptions
---@return takt.System
function takt.system(name, run, options) end

--- A delay in ticks, which the time scale does not stretch. A plain number is one in game seconds.
---@class takt.Ticks
---@field ticks integer

--- Settings for a timer, coroutine or subscription, which ends when its owner or its entity goes.
---@class takt.TaskOptions
---@field entity? takt.Entity
---@field owner? takt.Owner Default: the entity's owner, or without one the owner of the running code.

--- Calls back once, after a delay of at least one tick.
---@param delay number|takt.Ticks
---@param callback fun(task: takt.Task)
---@param options? takt.TaskOptions
---@return takt.Task
function takt.after(delay, callback, options) end

--- Calls back each time that the delay has passed, without drift, and at most once a tick.
---@param delay number|takt.Ticks
---@param callback fun(task: takt.Task)
---@param options? takt.TaskOptions
---@return takt.Task
function takt.every(delay, callback, options) end

--- Runs a function at once, as a coroutine that can call takt.wait.
---@param body fun(task: takt.Task)
---@param options? takt.TaskOptions
---@return takt.Task
function takt.coroutine(body, options) end

--- Inside takt.coroutine: goes on after a delay, by default in the next tick.
---@param delay? number|takt.Ticks
function takt.wait(delay) end

--- Fixes the type of an event's data, which lets C and Lua read each other's events. Its data is then one table.
---@param event string
---@param properties? takt.Properties
function takt.event(event, properties) end

--- Calls back with the event's values whenever it is emitted, also while the owner is frozen.
---@param event string
---@param callback function
---@param options? takt.TaskOptions
---@return takt.Task
function takt.subscribe(event, callback, options) end

--- Calls the event's subscribers now, oldest first, with any values. Events nest at most 32 deep.
---@param event string
---@param ... any
function takt.emit(event, ...) end

--- A scene's hooks. All are optional, and run as the scene.
---@class takt.SceneHooks
---@field file? string A scene file whose entities are made on each entry, before on_enter.
---@field on_enter? fun(data: any) On load and push, and again, with the same data, when a pop returns to it.
---@field on_update? fun(frame: takt.Frame) In every tick while it is the top scene.
---@field on_render? fun(frame: takt.Frame) In every drawn frame, under an overlay too.
---@field on_exit? fun() Just before all that the scene owns is destroyed.

--- Options for takt.scene.load and takt.scene.push.
---@class takt.SceneOptions
---@field data? any Given to on_enter.
---@field overlay? boolean Freezes the scene below and keeps it drawn, where otherwise it is exited.

--- Defines a scene. Defining a name again replaces its hooks.
---@param name string
---@param hooks takt.SceneHooks
function takt.scene.define(name, hooks) end

--- Replaces the top scene, or starts an empty stack, at the end of the tick.
---@param name string
---@param options? takt.SceneOptions
function takt.scene.load(name, options) end

--- Puts a scene on top, at the end of the tick.
---@param name string
---@param options? takt.SceneOptions
function takt.scene.push(name, options) end

--- Calls a function as another owner, so that what it makes belongs to that one. The function cannot wait.
---@param owner takt.Owner
---@param body function
---@param ... any
---@return any ...
function takt.owner.run(owner, body, ...) end
