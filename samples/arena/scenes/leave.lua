---A menu's action that closes an overlay and replaces the game beneath it.
---@param scene string
---@param data? any
---@return function
return function(scene, data)
  return function()
    takt.scene.pop()
    takt.scene.load(scene, { data = data })
  end
end
