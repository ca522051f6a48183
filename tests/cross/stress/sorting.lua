-- `table.sort` is not stable, so the order of ties shows its choice of pivots. Comparing text shows the sign of `char`.
local digest = require "digest"

---@param report fun(label: string, ...: any)
return function(report)
  for _, count in ipairs { 7, 100, 101, 1000, 3000 } do
    local items, ids = {}, {}
    for i = 1, count do items[i] = { id = i, rank = i % 2 == 0 and math.random(5) or i // 50 } end
    table.sort(items, function(a, b) return a.rank < b.rank end)
    for i, item in ipairs(items) do ids[i] = tostring(item.id) end
    report("ties", count, ids[1], ids[count], digest(ids))
    takt.wait()
  end

  local words = { "a", "B", "ä", "Z", "a\0b", "a\0a", "", "\255", "_", "10", "9" }
  for i = #words + 1, 500 do words[i] = string.char(math.random(0, 255), math.random(0, 255)) end
  table.sort(words)
  report("text", digest(words))

  local bytes = {}
  for byte = 0, 255 do bytes[byte + 1] = string.char(byte) end
  local alphabet = table.concat(bytes)
  for class in ("acdglpsuwx"):gmatch(".") do report("class " .. class, select(2, alphabet:gsub("%" .. class, ""))) end
  report("case", digest { alphabet:upper(), alphabet:lower(), ("%q"):format(alphabet) })

  local numbers = { 2 ^ 53, (1 << 53) + 1, 1 << 53, math.maxinteger, 2 ^ 63, math.mininteger, -2 ^ 63, 0, -0.0, 1 / 0 }
  table.sort(numbers)
  report("integers among floats", table.unpack(numbers))
end
