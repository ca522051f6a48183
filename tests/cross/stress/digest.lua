--- Folds a list of any length into 16 digits, with FNV-1a.
---@param words string[]
---@return string
return function(words)
  local hash, text = 0xcbf29ce484222325, table.concat(words, "\0")
  for i = 1, #text do hash = (hash ~ text:byte(i)) * 0x100000001b3 end
  return ("%016x"):format(hash)
end
