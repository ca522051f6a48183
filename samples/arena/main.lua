-- Arena, a twin-stick shooter. WASD moves; the mouse or the arrow keys aim and fire. Two thumbs do as well.

local touch = require "touch"

takt.scene.define("title", require "scenes.title")
takt.scene.define("play", require "scenes.play")
takt.scene.define("pause", require "scenes.pause")
takt.scene.define("game_over", require "scenes.game_over")

takt.run {
  on_start = function()
    takt.set_background("#04040f")
    takt.scene.load("title")
  end,
  on_pointer = touch.on_pointer,
  on_key_down = touch.retire,
  on_input_reset = function()
    touch.reset()
    takt.emit("focus_lost")
  end,
}
