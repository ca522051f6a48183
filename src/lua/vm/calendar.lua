-- os.clock on game time, and os.time and os.date on takt.clock. Local time has today's offset from UTC at any date.
-- luacheck: globals os

---@type (fun(): number), (fun(): integer), (fun(): integer)
local game_seconds, real_seconds, utc_offset = ...

local error, type, abs, tointeger = error, type, math.abs, math.tointeger
local format, gsub, sub = string.format, string.gsub, string.sub

local DAY = 86400
local WEEKDAYS = { "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday" }
local MONTHS = {
  "January", "February", "March", "April", "May", "June",
  "July", "August", "September", "October", "November", "December",
}

---Days from 1970-01-01 to the first of a month, which may lie outside 1 to 12.
---@param year integer
---@param month integer
---@return integer
local function days_before(year, month)
  -- Counting from March puts the leap day at the end of the year.
  year, month = year + (month - 3) // 12, (month - 3) % 12
  return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 - 719468
end

---@param time integer
---@param date table Receives the fields.
---@return osdate
local function split(time, date)
  local days, seconds = time // DAY, time % DAY
  local year, month = 1968 + days * 400 // 146097, 1
  while days_before(year, month + 1) <= days do month = month + 1 end
  date.year, date.month = year + (month - 1) // 12, (month - 1) % 12 + 1
  date.day = days - days_before(year, month) + 1
  date.hour, date.min, date.sec = seconds // 3600, seconds // 60 % 60, seconds % 60
  date.wday, date.yday, date.isdst = (days + 4) % 7 + 1, days - days_before(date.year, 1) + 1, false
  return date
end

---@param date table
---@param name string
---@param default? integer
---@return integer
local function field(date, name, default)
  return tointeger(date[name] or default) or error(format("field '%s' of the date must be an integer", name))
end

local SHORTHANDS = {
  c = "%a %b %e %H:%M:%S %Y", D = "%m/%d/%y", x = "%m/%d/%y", F = "%Y-%m-%d", T = "%H:%M:%S", X = "%H:%M:%S",
  R = "%H:%M", r = "%I:%M:%S %p", h = "%b",
}
local CONSTANTS = { n = "\n", t = "\t", ["%"] = "%" }
local TWO_DIGITS = { d = "day", m = "month", H = "hour", M = "min", S = "sec" }

---@param letter string
---@param date osdate
---@param offset integer
---@return string|integer
local function convert(letter, date, offset)
  if letter == "Z" and offset == 0 then return "UTC" end
  if letter == "z" or letter == "Z" then
    return format("%s%02d%02d", offset < 0 and "-" or "+", abs(offset) // 3600, abs(offset) // 60 % 60)
  end
  if TWO_DIGITS[letter] then return format("%02d", date[TWO_DIGITS[letter]]) end
  if letter == "Y" then return date.year end
  if letter == "y" then return format("%02d", date.year % 100) end
  if letter == "e" then return format("%2d", date.day) end
  if letter == "j" then return format("%03d", date.yday) end
  if letter == "I" then return format("%02d", (date.hour + 11) % 12 + 1) end
  if letter == "p" then return date.hour < 12 and "AM" or "PM" end
  if letter == "w" then return date.wday - 1 end
  if letter == "A" or letter == "a" then return sub(WEEKDAYS[date.wday], 1, letter == "a" and 3 or -1) end
  if letter == "B" or letter == "b" then return sub(MONTHS[date.month], 1, letter == "b" and 3 or -1) end
  return CONSTANTS[letter] or error(format("os.date has no conversion '%%%s'", letter))
end

---@param date? osdateparam
---@return integer
local function time_of(date)
  if date == nil then return real_seconds() end
  if type(date) ~= "table" then error("os.time takes a table or nothing") end
  local days = days_before(field(date, "year"), field(date, "month")) + field(date, "day") - 1
  local time = days * DAY + field(date, "hour", 12) * 3600 + field(date, "min", 0) * 60 + field(date, "sec", 0)
  split(time, date)
  return time - utc_offset()
end

---@param later integer
---@param earlier integer
---@return number
local function difference(later, earlier) return later - earlier + 0.0 end

---@param pattern? string
---@param time? integer
---@return string|osdate
local function format_date(pattern, time)
  local text, utc_marks = gsub(pattern or "%c", "^!", "")
  local offset = utc_marks == 0 and utc_offset() or 0
  local date = split((tointeger(time or time_of()) or error("os.date takes a time in whole seconds")) + offset, {})
  if text == "*t" then return date end
  return (gsub(gsub(text, "%%(.)", SHORTHANDS), "%%(.?)", function(letter) return convert(letter, date, offset) end))
end

os.clock, os.time, os.difftime, os.date = game_seconds, time_of, difference, format_date
