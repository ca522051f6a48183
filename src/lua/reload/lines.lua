-- Which line of a script's new text each line of its old text became.

local gmatch, gsub, max = string.gmatch, string.gsub, math.max

local MOST_COMPARISONS = 250000 -- a larger stretch of edited lines is paired by position

---@param text string
---@return string[] lines Without their spaces.
local function split(text)
  local lines = {}
  text = gsub(gsub(gsub(text, "^\239\187\191", ""), "\r\n?", "\n"), "[ \t]+", " ")
  for line in gmatch(text .. "\n", " ?(.-) ?\n") do lines[#lines + 1] = line end
  return lines
end

---@param lines string[]
---@return table<string, integer|false> places False for a line that is there twice.
local function places_of(lines)
  local places = {}
  for number, line in ipairs(lines) do places[line] = places[line] == nil and number end
  return places
end

---@param line string
---@return table<string, true> words
---@return integer count
local function words_of(line)
  local words, count = {}, 0
  for word in gmatch(gsub(line, "%-%-.*", ""), "[%a_][%w_]*") do
    if not words[word] then words[word], count = true, count + 1 end
  end
  return words, count
end

---@param old string
---@param new string
---@return number likeness From 0 to 2.
local function likeness(old, new)
  if old == new then return 2 end
  local words, count = words_of(old)
  local others, other_count = words_of(new)
  local shared = 0
  for word in next, words do shared = shared + (others[word] and 1 or 0) end
  return 2 * shared / max(1, count + other_count)
end

---Pairs two stretches of lines, in order, so that the pairs are as alike as can be.
---@param old string[]
---@param new string[]
---@param from integer[] The numbers of the old lines.
---@param to integer[]
---@param became table<integer, integer>
local function align(old, new, from, to, became)
  if #from * #to > MOST_COMPARISONS then
    for i, number in ipairs(from) do became[number] = to[i] end
    return
  end
  local best = {}
  for i = #from + 1, 1, -1 do
    local row, below = { [#to + 1] = 0 }, best[i + 1]
    for j = #to, 1, -1 do
      local alike = below and likeness(old[from[i]], new[to[j]]) or 0
      row[j] = below and max(below[j], row[j + 1], alike > 0 and below[j + 1] + alike or 0) or 0
    end
    best[i] = row
  end
  local i, j = 1, 1
  while i <= #from and j <= #to do
    if best[i][j] == best[i][j + 1] then
      j = j + 1
    elseif best[i][j] == best[i + 1][j] then
      i = i + 1
    else
      became[from[i]], i, j = to[j], i + 1, j + 1
    end
  end
end

---A line that is once in each text is found wherever it moved. The others are paired with what follows the same one.
---@param old_text string
---@param new_text string
---@return table<integer, integer> became
return function(old_text, new_text)
  local old, new, became, taken = split(old_text), split(new_text), { [0] = 0 }, {}
  local old_places, new_places = places_of(old), places_of(new)
  for number, line in ipairs(old) do
    local place = old_text == new_text and number or old_places[line] and new_places[line]
    if place then became[number], taken[place] = place, true end
  end
  local anchor = 0
  while anchor <= #old do
    local from, to, start = {}, {}, became[anchor]
    while old[anchor + #from + 1] and not became[anchor + #from + 1] do from[#from + 1] = anchor + #from + 1 end
    while new[start + #to + 1] and not taken[start + #to + 1] do to[#to + 1] = start + #to + 1 end
    if #from > 0 then align(old, new, from, to, became) end
    anchor = anchor + #from + 1
  end
  return became
end
