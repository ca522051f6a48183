-- An empty game. With --ticks 1 it stops just after its first frame has been shown, and says so.
takt.run {
  on_stop = function() print("shown " .. ("%gx%g"):format(takt.input.view_size())) end,
}
