---@meta

--- How the game starts for one test.
---@class takt.TestOptions
---@field args? string[] The game's arguments, as after `--` on the command line.
---@field seed? integer Default: 0.
---@field input? string An input script in the game's folder, which plays beside the test.
---@field saves? table<string, table> What each slot holds. Default: all are empty.
---@field save_version? integer The game's version that wrote those saves, to test a migration. Default: the present one.

--- Declares a test, in a file tests/NAME.lua; a game that is played has no such function. The body gets a fresh game
--- after its on_start, and runs between ticks. The options may be left out, with the body in their place.
---@param name string
---@param options takt.TestOptions
---@param body fun(t: takt.Test)
---@overload fun(name: string, body: fun(t: takt.Test))
function takt.test(name, options, body) end

--- What a test steers and checks the game with. A failed check ends the test.
---@class takt.Test
local test = {}

--- Runs ticks.
---@param count? integer Default: 1.
function test:tick(count) end

--- Runs the ticks of so many seconds, as fast as it can.
---@param seconds number
function test:wait(seconds) end

--- Runs ticks until the condition gives a true value, and gives that. Fails if it does not in time.
---@param condition fun(): any
---@param seconds? number Of the game. Default: 10.
---@return any
function test:wait_until(condition, seconds) end

--- Holds each key or mouse button in turn for one tick, which it runs.
---@param ... string
function test:press(...) end

--- Holds a key or mouse button from the next tick on. With `ticks`, it runs that many and then lets go.
---@param key string
---@param ticks? integer
function test:hold(key, ticks) end

--- Lets go of a key or mouse button, from the next tick on.
---@param key string
function test:release(key) end

--- Puts the pointer at a pixel of the canvas, from the next tick on.
---@param x number
---@param y number
function test:move(x, y) end

--- Moves the pointer and presses a button, which runs one tick.
---@param x number
---@param y number
---@param button? string Default: "MouseLeft".
function test:click(x, y, button) end

--- Turns the wheel, away from the user if positive, and runs one tick.
---@param notches number
function test:scroll(notches) end

--- Takes the focus from the game, which releases all that is held, and runs one tick.
function test:blur() end

--- The entity of that name, or else the first with that component or behavior. Fails if there is none.
---@param name string
---@return takt.AnyEntity
function test:find(name) end

--- All that has been printed so far.
---@return string
function test:output() end

--- Whether the game has called takt.quit, after which it runs no more ticks.
---@return boolean
function test:has_quit() end

--- Fails on nil or false, and gives any other value.
---@param value any
---@param note? string Leads the message.
---@return any
function test:check(value, note) end

--- Fails unless the values are equal. Tables, vectors and live handles are compared by their contents.
---@param actual any
---@param expected any
---@param note? string Leads the message.
function test:equal(actual, expected, note) end

--- Fails if the values are equal.
---@param actual any
---@param other any
---@param note? string Leads the message.
function test:differs(actual, other, note) end

--- As test:equal, but numbers may differ a little, in tables too.
---@param actual any
---@param expected any
---@param tolerance? number Default: 0.001.
---@param note? string Leads the message.
function test:near(actual, expected, tolerance, note) end

--- Fails unless the number is greater than the limit.
---@param actual number
---@param limit number
---@param note? string Leads the message.
function test:above(actual, limit, note) end

--- Fails unless the number is less than the limit.
---@param actual number
---@param limit number
---@param note? string Leads the message.
function test:below(actual, limit, note) end

--- Fails unless a text entity whose alpha is not 0 has this in its text.
---@param part string
function test:shows(part) end

--- Fails unless this is in what has been printed so far.
---@param part string
function test:printed(part) end

--- What test:screen compares, and how strictly.
---@class takt.ScreenOptions
---@field area? integer[] `{ x, y, width, height }` in pixels of the canvas. Default: all of it.
---@field color? integer By how much of 255 a channel may differ. Default: 12.
---@field shift? integer By how many pixels an edge may move, from 0 to 4. Default: 1.
---@field pixels? integer How many pixels may differ all the same. Default: 4.

--- Fails unless the canvas looks like tests/screens/NAME.png, which `takt test --update` writes.
---@param name string
---@param options? takt.ScreenOptions
function test:screen(name, options) end
