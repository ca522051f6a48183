-- Reloads scripts. Nothing remembers their initial values: the old code is run once more beside the new, and what
-- differs between the two runs is the edit, which is then applied to the live game.

local parts = ...
local heap, code, rerun, scripts = parts.heap, parts.code, parts.rerun, parts.scripts

---@class Edit One script's way from its old text to its new one.
---@field old Script
---@field new Script
---@field became table<integer, integer> Old lines to new ones.
---@field successors table<integer, integer> Old code to new code.
---@field old_outline Outline
---@field new_outline Outline
---@field cells table<string, Cell|false> The live top-level locals.
---@field seed integer
---@field old_run Run
---@field new_run Run

---@param script Script
---@param paths table<string, true>
---@return boolean
local function uses(script, paths)
  for path in next, script.reads do
    if paths[string.gsub(path, "^%./", "")] then return true end
  end
  return paths[script.path] or false
end

---@param paths table<string, true>
---@return Script[] affected Each after those that it requires.
local function affected_by(paths)
  local by_name, verdicts, affected = {}, {}, {}
  for _, script in next, scripts.loaded do by_name[script.name or script] = script end
  local function visit(script)
    if verdicts[script] == nil then
      verdicts[script] = uses(script, paths)
      for name in next, script.needs do
        if by_name[name] and visit(by_name[name]) then verdicts[script] = true end
      end
      if verdicts[script] then affected[#affected + 1] = script end
    end
    return verdicts[script]
  end
  for _, script in next, scripts.loaded do visit(script) end
  return affected
end

---@param old Script
---@return Edit
local function prepare(old)
  local new = scripts.new(old.path, parts.compile(old.path), old.name)
  local became = parts.lines(parts.kept_text(old.code, old.path) or "", parts.kept_text(new.code, old.path) or "")
  local old_outline, old_top = code.outline(old.code)
  local new_outline, new_top = code.outline(new.code)
  return {
    old = old, new = new, became = became, old_outline = old_outline, new_outline = new_outline, seed = heap.now(),
    successors = code.match(old_top, new_top, became), cells = code.cells(old_outline, 0, heap.now()),
  }
end

---@param paths table<string, true> The files that have changed.
return function(paths)
  local edits = {}
  for i, script in ipairs(affected_by(paths)) do edits[i] = prepare(script) end
  if #edits == 0 then return end
  rerun.with_stand_ins(function()
    -- All the old code runs first, so that a value which one script takes from another counts as edited with it.
    for _, edit in ipairs(edits) do
      edit.old_run = parts.amend.as_old(rerun.run, edit, edit.old, edit.old_outline)
    end
    for _, edit in ipairs(edits) do
      edit.new_run = rerun.run(edit, edit.new, edit.new_outline)
      parts.merge.apply(edit)
      rerun.finish(edit)
    end
  end)
end
