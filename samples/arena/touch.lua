-- Touch controls: a floating stick under each thumb, and buttons to bomb and to pause.

local MIDDLE, REACH, DEAD_ZONE, BUTTON_MARGIN = 640, 80, 12, 22

---@class arena.Stick
---@field label string
---@field color string
---@field home takt.Vec2 Where it shows while no finger holds it.
---@field finger? integer
---@field base? takt.Vec2
---@field tip? takt.Vec2

---@type table<string, arena.Stick>
local sticks = {
  move = { label = "MOVE", color = "#19c8ff", home = takt.vec2(190, 560) },
  fire = { label = "FIRE", color = "#d4ff3d", home = takt.vec2(1090, 560) },
}
local buttons = {
  bomb = { at = takt.vec2(1196, 320), radius = 46 },
  pause = { at = takt.vec2(1216, 116), radius = 32 },
}
local fingers, tap, tapped_in = {}, nil, nil

-- While `active`, the mouse is only the first finger's echo, and the game must not listen to it.
local touch = { active = false }

---@param at takt.Vec2
---@return table? button
local function button_at(at)
  for _, button in pairs(buttons) do
    if (at - button.at):length() < button.radius + BUTTON_MARGIN then return button end
  end
end

---@param finger integer
---@param at takt.Vec2
local function land(finger, at)
  touch.active, fingers[finger], tap, tapped_in = true, true, at, takt.frame().number
  local button, stick = button_at(at), at.x < MIDDLE and sticks.move or sticks.fire
  if button then
    button.pressed_in = tapped_in
  elseif not stick.finger then
    stick.finger, stick.base, stick.tip = finger, at, at
  end
end

---The base trails a thumb that goes too far, so that turning back takes only a short way.
---@param stick arena.Stick
---@param at takt.Vec2
local function drag(stick, at)
  local offset = at - stick.base
  stick.tip = at
  if offset:length() > REACH then stick.base = at - offset:normalize() * REACH end
end

---Gives the game back to the keyboard and the mouse, unless a finger is down.
function touch.retire()
  if not next(fingers) then touch.active = false end
end

---@param event takt.PointerEvent
function touch.on_pointer(event)
  if event.id == 0 then
    if event.kind == "down" then touch.retire() end
    return
  end
  local at = takt.vec2(event.x, event.y)
  if event.kind == "down" then return land(event.id, at) end
  if event.kind == "up" then fingers[event.id] = nil end
  for _, stick in pairs(sticks) do
    if stick.finger == event.id then
      if event.kind == "up" then stick.finger = nil else drag(stick, at) end
    end
  end
end

---Forgets all fingers, which lost focus ends without a word.
function touch.reset()
  fingers, sticks.move.finger, sticks.fire.finger = {}, nil, nil
end

---@param name "move"|"fire"
---@return takt.Vec2? tilt Of length 1 at most; nil for a stick at rest.
function touch.stick(name)
  local stick = sticks[name]
  local offset = stick.finger and stick.tip - stick.base
  return offset and offset:length() > DEAD_ZONE and offset / REACH or nil
end

---@return takt.Vec2? at Where a finger came down in this tick.
function touch.tap()
  return tapped_in == takt.frame().number and tap or nil
end

---@param name "bomb"|"pause"
---@return boolean
function touch.pressed(name)
  return buttons[name].pressed_in == takt.frame().number
end

---@param at takt.Vec2
---@param radius number
---@param color string
---@param alpha number
---@param text? string
local function draw_disc(at, radius, color, alpha, text)
  takt.draw.shape {
    circle = radius, x = at.x, y = at.y, fill = color .. "30", outline = color, outline_width = 2, alpha = alpha,
    pass = "screen", layer = 2,
  }
  if not text then return end
  takt.draw.text {
    text = text, x = at.x, y = at.y, size = 22, color = color, alpha = alpha, pass = "screen", layer = 3,
  }
end

---@param stick arena.Stick
local function draw_stick(stick)
  if not stick.finger then return draw_disc(stick.home, REACH, stick.color, 0.55, stick.label) end
  draw_disc(stick.base, REACH, stick.color, 0.4)
  draw_disc(stick.tip, 36, stick.color, 0.95)
end

---@param can_bomb boolean
function touch.draw(can_bomb)
  if not touch.active then return end
  draw_stick(sticks.move)
  draw_stick(sticks.fire)
  draw_disc(buttons.bomb.at, buttons.bomb.radius, "#ff4d6d", can_bomb and 0.85 or 0.2, "BOMB")
  draw_disc(buttons.pause.at, buttons.pause.radius, "#aab8ff", 0.7, "I I")
end

return touch
