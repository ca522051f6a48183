takt.test("every file in the folder becomes a constellation with its name", function(t)
  local names = takt.files.list("sky")
  t:above(#names, 0)
  for _, name in ipairs(names) do t:shows(takt.json.decode(takt.files.read("sky/" .. name)).name) end
end)
