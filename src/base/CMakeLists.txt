takt_layer(base)
