takt_layer(gpu)
