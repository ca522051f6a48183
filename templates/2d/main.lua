-- Steer with WASD, the arrow keys, or a held mouse button or finger, and collect the gems. Escape quits.

local WIDTH, HEIGHT = 1280, 720
local ACCELERATION, DRAG = 3200, 6
local BRAKING = 150 -- the player slows down this near to the pointer
local PLAYER_RADIUS, GEM_COUNT = 22, 7

local player, score_label
local score = 0

---How hard the player steers along one axis: -1, 0 or 1.
---@param less string
---@param less_too string
---@param more string
---@param more_too string
---@return integer
local function steering(less, less_too, more, more_too)
  local down = takt.input.down
  return ((down(more) or down(more_too)) and 1 or 0) - ((down(less) or down(less_too)) and 1 or 0)
end

local function add_gem()
  takt.shape {
    polygon = { { 0, -18 }, { 13, 0 }, { 0, 18 }, { -13, 0 } },
    x = math.random(80, WIDTH - 80), y = math.random(130, HEIGHT - 110),
    fill = "#ffd166", outline = "#fff3cf", outline_width = 2, layer = 1,
  }:add("gem", { phase = math.random() * 6 })
end

-- A behavior is a component with code. Its properties are fields of `self`.
takt.behavior("pilot", {
  properties = { vx = 0, vy = 0 },
  on_update = function(self, frame)
    local x, y = self.entity:position()
    local right = steering("KeyA", "ArrowLeft", "KeyD", "ArrowRight")
    local down = steering("KeyW", "ArrowUp", "KeyS", "ArrowDown")
    if takt.input.down("MouseLeft") then -- a finger holds it too
      local to_x, to_y = takt.input.pointer_world()
      right, down = takt.math.clamp((to_x - x) / BRAKING, -1, 1), takt.math.clamp((to_y - y) / BRAKING, -1, 1)
    end
    self.vx = self.vx + (right * ACCELERATION - self.vx * DRAG) * frame.dt
    self.vy = self.vy + (down * ACCELERATION - self.vy * DRAG) * frame.dt
    self.entity:set_position(
      takt.math.clamp(x + self.vx * frame.dt, PLAYER_RADIUS, WIDTH - PLAYER_RADIUS),
      takt.math.clamp(y + self.vy * frame.dt, PLAYER_RADIUS, HEIGHT - PLAYER_RADIUS))
  end,
})

takt.behavior("gem", {
  properties = { phase = 0 },
  on_update = function(self, frame)
    self.entity:set_rotation(math.sin(frame.time * 3 + self.phase) * 0.3)
    local x, y = self.entity:position()
    local player_x, player_y = player:position()
    if (x - player_x) ^ 2 + (y - player_y) ^ 2 > (PLAYER_RADIUS + 16) ^ 2 then return end
    score = score + 1
    score_label:set_text("Gems  " .. score)
    takt.shape { circle = 16, x = x, y = y, outline = "#ffd166", outline_width = 2 }:add("ripple")
    self.entity:destroy()
    add_gem()
  end,
})

takt.behavior("ripple", {
  properties = { age = 0 },
  on_update = function(self, frame)
    self.age = math.min(self.age + frame.dt * 2.5, 1)
    self.entity:set_radius(16 + 60 * self.age)
    self.entity:set_alpha(1 - self.age)
    if self.age == 1 then self.entity:destroy() end
  end,
})

takt.run {
  on_start = function()
    takt.set_background("#12162b")
    for _ = 1, 140 do
      takt.shape {
        circle = 0.8 + math.random() * 1.4, x = math.random(0, WIDTH), y = math.random(0, HEIGHT),
        fill = "#aab8ff", alpha = 0.15 + math.random() * 0.5, layer = -1,
      }
    end
    for _ = 1, GEM_COUNT do add_gem() end

    player = takt.shape {
      circle = PLAYER_RADIUS, x = WIDTH / 2, y = HEIGHT / 2,
      fill = "#6ee7cc", outline = "#d9fff6", outline_width = 3, layer = 2,
    }:add("pilot")
    takt.shape { parent = player, circle = PLAYER_RADIUS + 12, fill = "#6ee7cc26", layer = 1 }
    takt.shape { parent = player, circle = 3.5, x = -7, y = -4, fill = "#12162b", layer = 3 }
    takt.shape { parent = player, circle = 3.5, x = 7, y = -4, fill = "#12162b", layer = 3 }

    score_label = takt.text { text = "Gems  0", x = 40, y = 52, size = 36, align = "left", pass = "screen" }
    takt.text {
      text = "Steer with WASD or the arrows, or hold the mouse or a finger. Then open main.lua and make it yours.",
      x = WIDTH / 2, y = HEIGHT - 44, size = 20, color = "#8f9bcc", pass = "screen",
    }
  end,

  on_key_down = function(key)
    if key == "Escape" then takt.quit() end
  end,
}
