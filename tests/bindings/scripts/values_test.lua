local check = require "check"
local same, refused = check.same, check.refused
local test = {}

function test.vectors_have_parts_methods_and_operators()
  local v = takt.vec2(3, 4)
  same({ v.x, v[2], v:length(), takt.vec2.dot({ 1, 0 }, v) }, { 3, 4, 5, 3 })
  same(-(2 * v + { 1, 1 }) / 2, { -3.5, -4.5 })
  assert(v == takt.vec2 { x = 3, y = 4 } and v ~= takt.vec2(3, 5))
  same(takt.vec3(1, 0, 0):cross { 0, 1, 0 }, { 0, 0, 1 })
  refused("cannot work out", function() return v + takt.vec3(1, 2, 3) end)
  refused('did you mean "length"', function() return v:lenght() end)
end

function test.a_live_vector_computes_as_a_plain_one()
  local pose = takt.entity { x = 3, y = 4 }:get("transform2d")
  same(pose.position:length(), 5)
  pose.position = pose.position * 2
  assert(tostring(pose.position) == "{ 6.0, 8.0 }")
end

function test.rotations_and_matrices_compose_and_transform()
  local quarter = takt.quat.from_axis_angle({ 0, 0, 1 }, math.pi / 2)
  same(quarter * quarter * takt.vec3(1, 0, 0), { -1, 0, 0 })
  local matrix = takt.mat4.compose({ 1, 2, 3 }, quarter, 2)
  same(matrix * { 1, 0, 0 }, { 1, 4, 3 })
  same(matrix:inverse() * matrix, takt.mat4.identity())
  same(takt.affine.compose({ 1, 1 }, math.pi, { 1, 1 }) * { 1, 0 }, { 0, 1 })
end

function test.scalar_math_keeps_doubles_and_integers()
  assert(takt.math.clamp(0.1, 0, 1) == 0.1 and math.type(takt.math.clamp(7, 1, 5)) == "integer")
  same({ takt.math.clamp(-7, 1, 5), takt.math.sign(-2), takt.math.lerp(2, 4, 0.25) }, { 1, -1, 2.5 })
  same({ takt.math.move_toward(5, 0, 2), takt.math.move_toward(0, 1, 2), takt.math.smoothstep(0, 2, 1) }, { 3, 1, 0.5 })
end

function test.a_written_zero_is_not_a_default()
  local shape = takt.shape { rect = { 2, 2 }, alpha = 0, origin = { 0, 0 }, fill = "#00000000" }:get("shape")
  same({ shape.alpha, takt.copy(shape.origin), takt.copy(shape.fill) }, { 0, { 0, 0 }, { 0, 0, 0, 0 } })
  same(takt.shape { circle = 1 }:get("shape").alpha, 1)
end

function test.each_kind_of_drawable_has_only_its_own_setters()
  takt.create_image("dot", 1, 1, "rgba")
  local sprite, shape, text = takt.sprite { image = "dot" }, takt.shape { line = { { 0, 0 }, { 1, 1 } } }, takt.text {}
  for name, entity in pairs { sprite = sprite, shape = shape, text = text } do
    entity:set_alpha(0.25)
    same(entity:get(name).alpha, 0.25)
  end
  shape:set_points { { 1, 2 }, { 3, 4 }, { 5, 6 } }
  same(shape:get("shape").points[3].y, 6)
  text:set_text("Hé")
  same({ text:measure() }, { takt.measure_text(nil, "Hé") })
  refused("set_text is a method of a text", sprite.set_text, sprite, "x")
  refused("set_tint is a method of a sprite", shape.set_tint, shape, "#fff")
end

function test.a_camera_maps_between_world_and_canvas()
  local camera = takt.camera { x = 100, y = 50, zoom = 2 }
  same({ camera:to_canvas(110, 50) }, { 660, 360 })
  same({ takt.canvas_to_world(660, 360) }, { 110, 50 })
end

function test.immediate_drawing_works_only_while_drawing()
  local function draw()
    takt.draw.circle(1, 2, 3, "#fff")
    takt.draw.text { text = "hi" }
  end
  refused("on_render", draw)
  check.drawing(draw)
end

function test.an_atlas_counts_its_regions_as_paths_do()
  local image = takt.create_image("sheet.png", 4, 2, ("rgba"):rep(8))
  local atlas = image:grid { cell_width = 2 }
  local region = atlas:region_at(1)
  assert(atlas:count() == 2 and atlas:kind() == "atlas" and region == takt.image("sheet.png:2x2#1"))
  local info = region:info()
  same({ info.size, info.uv_min, info.page, #image:pixels() }, { { 2, 2 }, { 0.5, 0 }, image, 32 })
  refused("missing.png", takt.image, "missing.png")
end

function test.an_atlas_gives_its_tags_as_tables()
  takt.create_image("a.png", 2, 2, ("rgba"):rep(4))
  local atlas = takt.atlas("sheet.json")
  same(atlas:tag("idle"), { name = "idle", frames = { atlas:region("a") }, direction = "pingpong", loops = 0 })
  same(atlas:region("a"):info().duration, 0.05)
  refused("walk", atlas.tag, atlas, "walk")
end

function test.files_are_read_as_bytes_and_listed()
  same({ takt.files.read("data/bytes.bin"), takt.files.list("data") }, { "a\0b", { "api.json", "bytes.bin" } })
  assert(takt.files.exists("data") and not takt.files.exists("nothing"))
  refused("nothing", takt.files.read, "nothing")
end

function test.json_comes_back_as_it_went_in()
  local text = '{"a":[1,2.5,null,0.1,1.0],"b":{},"c":[],"d":"é\\n\\u0001"}'
  same(takt.json.encode(takt.json.decode(text)), text)
  local loop = {}
  loop[1] = loop
  refused("holds itself", takt.json.encode, loop)
  refused("value.a[1] must be a finite number", takt.json.encode, { a = { math.huge } })
  refused("save.json:2", takt.json.decode, "[\n,]", "save.json")
end

function test.toml_is_decoded()
  same(takt.toml.decode("a = 1\n[b]\nc = [true, 'x']\nd = 2020-01-02"),
    { a = 1, b = { c = { true, "x" }, d = "2020-01-02" } })
  refused("TOML:2", takt.toml.decode, "a = 1\na = 2")
end

function test.the_time_scale_stretches_the_next_tick()
  takt.set_time_scale(0.5)
  takt.wait()
  same({ takt.frame().dt, takt.frame().number }, { 0.5 / 60, 2 })
end

return test
