takt_layer(sim)
