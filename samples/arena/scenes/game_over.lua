-- An overlay with the final score.

local leave = require "scenes.leave"
local ui = require "ui"

return {
  on_enter = function(run)
    local best = takt.save.read("scores", { best = 0 }).best
    local record = run.score > best and "A new best" or "Best " .. ui.digits(best)
    if run.score > best then takt.save.write("scores", { best = run.score }) end
    ui.headline("GAME OVER", 190, 84, "#ff3ea5")
    ui.label { text = ui.digits(run.score), y = 320, size = 64, color = ui.ACCENT }
    ui.label { text = ("Wave %d   ·   %d shot down   ·   %s"):format(run.wave, run.kills, record), y = 385, size = 20 }
    ui.menu(480, {
      { text = "Play again", action = leave("play", run.first_wave) },
      { text = "Main menu", action = leave("title") },
    })
  end,
}
