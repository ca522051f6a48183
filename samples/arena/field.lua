-- The playing field: its walls, and a net of springs that ripples when it is pushed. Its center is 0, 0.

local CELL, COLUMNS, ROWS = 50, 36, 24
local TENSION, ANCHOR, DAMPING = 110, 9, 3.2
local STRIDE = COLUMNS + 1

local field = { right = COLUMNS * CELL / 2, bottom = ROWS * CELL / 2 }

-- By node: its offset from rest, its velocity, and the point that its row and its column share.
local offset_x, offset_y, speed_x, speed_y, points = {}, {}, {}, {}, {}
local lines = {}

---@param index integer Of the row or column.
---@param first integer
---@param last integer
---@param step integer
local function add_line(index, first, last, step)
  local line = {}
  for node = first, last, step do line[#line + 1] = points[node] end
  local color = index % 4 == 0 and "#3d55ffb0" or "#3342e070"
  local shape = takt.shape { line = line, outline = color, outline_width = 1.6, layer = -2 }
  lines[#lines + 1] = { points = line, shape = shape }
end

---@param dt number
local function relax(dt)
  local keep = 1 - DAMPING * dt
  for row = 1, ROWS - 1 do
    for node = row * STRIDE + 2, row * STRIDE + COLUMNS do
      local x, y = offset_x[node], offset_y[node]
      local pull_x = offset_x[node - 1] + offset_x[node + 1] + offset_x[node - STRIDE] + offset_x[node + STRIDE] - 4 * x
      local pull_y = offset_y[node - 1] + offset_y[node + 1] + offset_y[node - STRIDE] + offset_y[node + STRIDE] - 4 * y
      speed_x[node] = speed_x[node] * keep + (pull_x * TENSION - x * ANCHOR) * dt
      speed_y[node] = speed_y[node] * keep + (pull_y * TENSION - y * ANCHOR) * dt
    end
  end
  for node, point in ipairs(points) do
    local dx, dy = speed_x[node] * dt, speed_y[node] * dt
    offset_x[node], offset_y[node] = offset_x[node] + dx, offset_y[node] + dy
    point[1], point[2] = point[1] + dx, point[2] + dy
  end
end

takt.behavior("net", {
  on_update = function(_, frame)
    relax(frame.dt)
    for _, line in ipairs(lines) do line.shape:set_points(line.points) end
  end,
})

---Builds the field, which belongs to the current scene.
function field.create()
  for node = 1, STRIDE * (ROWS + 1) do
    offset_x[node], offset_y[node], speed_x[node], speed_y[node] = 0, 0, 0, 0
    points[node] = { (node - 1) % STRIDE * CELL - field.right, (node - 1) // STRIDE * CELL - field.bottom }
  end
  lines = {}
  for row = 1, ROWS - 1 do add_line(row, row * STRIDE + 1, (row + 1) * STRIDE, 1) end
  for column = 1, COLUMNS - 1 do add_line(column - 2, column + 1, #points, STRIDE) end
  takt.entity():add("net")

  local x, y = field.right, field.bottom
  for _, wall in ipairs { { 22, "#3d6bff18" }, { 10, "#3d6bff50" }, { 3, "#c4d8ff" } } do
    takt.shape {
      line = { { -x, -y }, { x, -y }, { x, y }, { -x, y }, { -x, -y } },
      outline = wall[2], outline_width = wall[1], layer = -1,
    }
  end
end

---Pushes the net away from a point.
---@param x number
---@param y number
---@param radius number
---@param force number
function field.push(x, y, radius, force)
  local column, row, reach = (x + field.right) // CELL, (y + field.bottom) // CELL, radius // CELL + 1
  for r = math.max(1, row - reach), math.min(ROWS - 1, row + reach) do
    for c = math.max(1, column - reach), math.min(COLUMNS - 1, column + reach) do
      local node = r * STRIDE + c + 1
      local dx, dy = points[node][1] - x, points[node][2] - y
      local distance = math.sqrt(dx * dx + dy * dy) + 1
      if distance < radius then
        local kick = force * (1 - distance / radius) / distance
        speed_x[node], speed_y[node] = speed_x[node] + dx * kick, speed_y[node] + dy * kick
      end
    end
  end
end

---The nearest point that is at least `margin` inside the walls.
---@param x number
---@param y number
---@param margin number
---@return number x, number y
function field.confine(x, y, margin)
  local right, bottom = field.right - margin, field.bottom - margin
  return x < -right and -right or x > right and right or x, y < -bottom and -bottom or y > bottom and bottom or y
end

return field
