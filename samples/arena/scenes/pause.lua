-- An overlay: the game beneath it stands still, and stays in the picture.

local leave = require "scenes.leave"
local ui = require "ui"

return {
  on_enter = function(run)
    ui.headline("PAUSED", 230, 84, "#a55cff")
    ui.menu(370, {
      { text = "Resume", action = takt.scene.pop },
      { text = "Restart", action = leave("play", run.first_wave) },
      { text = "Main menu", action = leave("title") },
    })
  end,
  on_update = function()
    if takt.input.pressed("Escape") and not takt.input.pressed("Enter") then takt.scene.pop() end
  end,
}
