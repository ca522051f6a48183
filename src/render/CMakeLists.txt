takt_layer(render)
takt_embed(takt_render tk_quad_vertex_shader shaders/quad.vert)
takt_embed(takt_render tk_quad_fragment_shader shaders/quad.frag)
