-- The rules: score, lives and rewards. Its data is the first wave.

local art = require "art"
local effects = require "effects"
local enemies = require "enemies"
local field = require "field"
local hud = require "hud"
local pickups = require "pickups"
local ship = require "ship"
local touch = require "touch"
local ui = require "ui"
local waves = require "waves"

---@class arena.Run
---@field first_wave integer
---@field wave integer
---@field score integer
---@field multiplier integer
---@field kills integer
---@field next_prize integer The number of kills at which a power-up drops.
---@field lives integer
---@field bombs integer
local run
local player, refresh_hud, lost_focus_at

local on = {}

function on.wave_began(wave)
  if wave > run.first_wave and wave % 3 == 0 then run.lives = math.min(run.lives + 1, hud.MAX_ICONS) end
  run.wave = wave
  ui.label { text = "WAVE " .. wave, y = 190, size = 56, layer = 1 }:add("fade", { from = 0.8, to = 1.1, seconds = 2 })
end

function on.enemy_shot(x, y, points)
  run.score, run.kills = run.score + points * run.multiplier, run.kills + 1
  player.shake = math.max(player.shake, 8)
  if run.kills < run.next_prize then return pickups.drop("gem", x, y) end
  run.next_prize = run.kills + 20 + run.wave * 14
  pickups.drop(player.power < ship.MAX_POWER and "power" or "bomb", x, y)
end

function on.picked_up(kind)
  if kind == "gem" then
    run.multiplier = run.multiplier + 1
    return
  elseif kind == "power" then
    player.power = math.min(player.power + 1, ship.MAX_POWER)
  else
    run.bombs = math.min(run.bombs + 1, hud.MAX_ICONS)
  end
  effects.caption(player.x, player.y, kind:upper() .. " +1", art.colors[kind])
  effects.shock_wave(player.x, player.y, art.colors[kind], 140)
end

function on.ship_hit()
  run.lives, run.multiplier = run.lives - 1, (run.multiplier + 1) // 2
  if run.lives > 0 then return end
  player.entity:destroy()
  takt.after(0.7, function() takt.scene.push("game_over", { overlay = true, data = run }) end)
end

function on.focus_lost()
  lost_focus_at = takt.frame().number
end

return {
  on_enter = function(wave)
    run = {
      first_wave = wave, wave = wave, score = 0, multiplier = 1, kills = 0, next_prize = 12, lives = 3, bombs = 2,
    }
    field.create()
    player = ship.create(math.min(1 + wave // 2, ship.MAX_POWER))
    enemies.prey = player
    refresh_hud = hud.create(run)
    for event, callback in pairs(on) do takt.subscribe(event, callback) end
    effects.shock_wave(0, 0, "#19c8ff", 500)
    waves.start(wave)
  end,
  on_update = function(frame)
    takt.set_time_scale(math.min(1, takt.time_scale() * 1.04))
    refresh_hud()
    if run.lives == 0 then return end
    if takt.input.pressed("Escape") or touch.pressed("pause") or lost_focus_at == frame.number then
      takt.scene.push("pause", { overlay = true, data = run })
    end
    local bombing = takt.input.pressed("Space") or takt.input.pressed("MouseRight") or touch.pressed("bomb")
    if bombing and run.bombs > 0 then
      run.bombs = run.bombs - 1
      player:blast(art.colors.bomb)
    end
  end,
  on_render = function()
    if takt.scene.peek() == "play" and run.lives > 0 then touch.draw(run.bombs > 0) end
  end,
  on_exit = function() takt.set_time_scale(1) end,
}
