-- An overlay with the final score.

local leave = require "scenes.leave"
local ui = require "ui"

local best = 0

return {
  on_enter = function(run)
    local record = run.score > best and "A new best" or "Best " .. ui.digits(best)
    best = math.max(best, run.score)
    ui.headline("GAME OVER", 190, 84, "#ff3ea5")
    ui.label { text = ui.digits(run.score), y = 320, size = 64, color = ui.ACCENT }
    ui.label { text = ("Wave %d   ·   %d shot down   ·   %s"):format(run.wave, run.kills, record), y = 385, size = 20 }
    ui.menu(480, {
      { text = "Play again", action = leave("play", run.first_wave) },
      { text = "Main menu", action = leave("title") },
    })
  end,
}
